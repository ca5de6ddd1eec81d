// Numbers in binary files, whatever their alignment and the host's byte order.
#ifndef IMPORTING_BYTES_H
#define IMPORTING_BYTES_H

#include <stdint.h>
#include <string.h>

// An unsigned, little-endian number of up to four bytes.
static inline uint32_t read_little(const uint8_t *bytes, size_t size) {
    uint32_t value = 0;
    while (size--) value = value << 8 | bytes[size];
    return value;
}

// The value of a two's complement number of one, two or four bytes.
static inline int32_t extend_sign(uint32_t bits, size_t size) {
    return size == 1 ? (int8_t)bits : size == 2 ? (int16_t)bits : (int32_t)bits;
}

// As graphics APIs map an integer of one or two bytes to the range from 0, or -1, to 1.
static inline float normalize_unsigned(uint32_t bits, size_t size) {
    return (float)bits / (float)(size == 1 ? UINT8_MAX : UINT16_MAX);
}

static inline float normalize_signed(uint32_t bits, size_t size) {
    const float value = (float)extend_sign(bits, size) / (float)(size == 1 ? INT8_MAX : INT16_MAX);
    return value < -1 ? -1 : value;
}

static inline float float_from_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// -1 if it is not one.
static inline int hex_digit(char digit) {
    if (digit >= '0' && digit <= '9') return digit - '0';
    digit |= 'a' - 'A';
    return digit >= 'a' && digit <= 'f' ? digit - 'a' + 10 : -1;
}

#endif
