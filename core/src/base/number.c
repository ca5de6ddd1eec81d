// Numbers as text, with a decimal point whatever the host's locale.
#include "base/text.h"
#include "ettin/file.h"

#include <stdio.h>
#include <stdlib.h>

// No double lies halfway between two others at more significant digits than this.
#define MAX_DIGITS 768
// Up to these, the digits and the power of ten are both exact doubles.
#define MAX_EXACT_DIGITS 15
#define MAX_EXACT_POWER 22

// `digits`, read as a whole number, times ten to the `exponent`.
typedef struct {
    char digits[MAX_DIGITS + 32];
    int count;
    long long exponent;
} decimal;

static void add_digit(decimal *number, char digit) {
    if (!number->count && digit == '0') return;
    if (number->count <= MAX_DIGITS) {
        number->digits[number->count++] = digit;
        return;
    }
    // All that matters of the rest is whether any is not zero.
    if (digit != '0') number->digits[MAX_DIGITS] = '1';
    number->exponent++;
}

static const char *after_sign(const char *text) { return text + (*text == '-' || *text == '+'); }

static const char *read_exponent(const char *text, decimal *number) {
    if (*text != 'e' && *text != 'E') return text;
    const char *at = after_sign(text + 1);
    if (!ettin_is_digit(*at)) return text;
    long long power = 0;
    for (; ettin_is_digit(*at); at++)
        if (power < INT32_MAX) power = power * 10 + (*at - '0');
    number->exponent += text[1] == '-' ? -power : power;
    return at;
}

static const char *read_decimal(const char *text, decimal *number) {
    number->count = 0;
    number->exponent = 0;
    for (; ettin_is_digit(*text); text++) add_digit(number, *text);
    if (*text == '.')
        for (text++; ettin_is_digit(*text); text++, number->exponent--) add_digit(number, *text);
    return read_exponent(text, number);
}

// The quick case is Clinger's, from "How to Read Floating Point Numbers Accurately" (1990).
static double value_of(decimal *number) {
    static const double powers[MAX_EXACT_POWER + 1] = {
        1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
        1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const long long exponent = number->exponent;
    if (!number->count) return 0;
    if (number->count <= MAX_EXACT_DIGITS && llabs(exponent) <= MAX_EXACT_POWER) {
        int64_t whole = 0;
        for (int i = 0; i < number->count; i++) whole = whole * 10 + (number->digits[i] - '0');
        return exponent < 0 ? (double)whole / powers[-exponent] : (double)whole * powers[exponent];
    }
    // Without a decimal point, strtod reads alike in every locale.
    snprintf(number->digits + number->count, sizeof number->digits - (size_t)number->count, "e%lld",
             exponent);
    return strtod(number->digits, NULL);
}

double ettin_parse_number(const char *text, const char **end) {
    const char *unused = NULL;
    if (!end) end = &unused;
    *end = text;
    if (!text) return 0;

    while (ettin_is_space(*text)) text++;
    const char *start = after_sign(text);
    if (ettin_is_digit(start[*start == '.'])) {
        decimal number;
        *end = read_decimal(start, &number);
        return *text == '-' ? -value_of(&number) : value_of(&number);
    }
    if (!ettin_after_prefix(start, "inf") && !ettin_after_prefix(start, "nan")) return 0;
    char *stop = NULL;
    const double value = strtod(text, &stop);
    *end = stop;
    return value;
}

// Whatever follows the whole part, up to the next digit, is the locale's decimal separator.
static void use_decimal_point(char *text) {
    char *to = text + (*text == '-');
    if (!ettin_is_digit(*to)) return;
    while (ettin_is_digit(*to)) to++;
    if (!*to || *to == 'e') return;
    const char *from = to;
    while (!ettin_is_digit(*from)) from++;
    for (*to++ = '.'; *from; from++) *to++ = *from;
    *to = 0;
}

static ettin_number_text format(double value, int digits) {
    ettin_number_text number;
    snprintf(number.text, sizeof number.text, "%.*g", digits, value);
    use_decimal_point(number.text);
    return number;
}

ettin_number_text ettin_format_number(float value) {
    for (int digits = 6;; digits++) {
        const ettin_number_text number = format(value, digits);
        if (digits == 9 || (float)ettin_parse_number(number.text, NULL) == value) return number;
    }
}

ettin_number_text ettin_format_precise_number(double value) {
    const ettin_number_text number = format(value, 15);
    return ettin_parse_number(number.text, NULL) == value ? number : format(value, 17);
}
