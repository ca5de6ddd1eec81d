// A scene manager's typed options: reading, checking and describing their values.
#include "plugin/options.h"
#include "base/host.h"
#include "base/text.h"
#include "ettin/file.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// Even places mean false.
static const char *const boolean_words[] = {"false", "true", "off", "on", "no",
                                            "yes",   "0",    "1",   NULL};

static size_t count_words(const char *const *words) {
    size_t count = 0;
    while (words && words[count]) count++;
    return count;
}

// NaN if it is not there.
static double place_of(const char *const *words, const char *word) {
    for (size_t i = 0; words[i]; i++)
        if (ettin_same_word(words[i], word)) return (double)i;
    return NAN;
}

static bool has_range(const ettin_option *option) {
    return option->minimum != 0 || option->maximum != 0;
}

static bool allows(const ettin_option *option, double value) {
    if (!isfinite(value)) return false;
    const bool whole = value == floor(value);
    const bool in_range =
        !has_range(option) || (value >= option->minimum && value <= option->maximum);
    switch (option->type) {
    case ETTIN_OPTION_INTEGER:
        return whole && in_range;
    case ETTIN_OPTION_REAL:
        return in_range;
    case ETTIN_OPTION_BOOLEAN:
        return value == 0 || value == 1;
    case ETTIN_OPTION_CHOICE:
        return whole && value >= 0 && value < (double)count_words(option->choices);
    case ETTIN_OPTION_TEXT:
        return value == 0;
    }
    return false;
}

bool ettin_option_is_sound(const ettin_option *option) {
    return allows(option, option->default_value);
}

// NaN if the text is not of the option's type.
static double read_value(const ettin_option *option, const char *text) {
    if (option->type == ETTIN_OPTION_CHOICE) return place_of(option->choices, text);
    if (option->type == ETTIN_OPTION_BOOLEAN) return fmod(place_of(boolean_words, text), 2);
    const char *end = NULL;
    const double value = ettin_parse_number(text, &end);
    return end == text || *end ? NAN : value;
}

static ettin_number_text write_number(double value) {
    if (value != floor(value) || fabs(value) >= 1e15) return ettin_format_number((float)value);
    ettin_number_text number;
    snprintf(number.text, sizeof number.text, "%lld", (long long)value);
    return number;
}

static void describe_words(const char *const *words, size_t count, double default_value,
                           ettin_option_text *text) {
    snprintf(text->default_value, sizeof text->default_value, "%s", words[(size_t)default_value]);
    for (size_t i = 0; i < count; i++) {
        const size_t used = strlen(text->allowed);
        const char *joint = i + 1 < count ? ", " : " or ";
        snprintf(text->allowed + used, sizeof text->allowed - used, "%s%s", i ? joint : "",
                 words[i]);
    }
}

static void describe_number(const ettin_option *option, ettin_option_text *text) {
    const char *type = option->type == ETTIN_OPTION_INTEGER ? "a whole number" : "a number";
    snprintf(text->default_value, sizeof text->default_value, "%s",
             write_number(option->default_value).text);
    if (has_range(option))
        snprintf(text->allowed, sizeof text->allowed, "%s from %s to %s", type,
                 write_number(option->minimum).text, write_number(option->maximum).text);
    else
        snprintf(text->allowed, sizeof text->allowed, "%s", type);
}

ettin_option_text ettin_option_describe(const ettin_option *option) {
    ettin_option_text text = {0};
    if (!option || !ettin_option_is_sound(option)) return text;
    if (option->type == ETTIN_OPTION_CHOICE)
        describe_words(option->choices, count_words(option->choices), option->default_value, &text);
    else if (option->type == ETTIN_OPTION_BOOLEAN)
        describe_words(boolean_words, 2, option->default_value, &text);
    else if (option->type == ETTIN_OPTION_TEXT)
        text = (ettin_option_text){"text, in double quotes if it has spaces", "\"\""};
    else
        describe_number(option, &text);
    return text;
}

static const ettin_option *find_option(const ettin_manager_factory *factory, const char *name) {
    for (uint32_t i = 0; i < factory->option_count; i++)
        if (ettin_same_word(factory->options[i].name, name)) return &factory->options[i];
    return NULL;
}

ettin_manager_choice ettin_options_defaults(const ettin_manager_factory *factory) {
    ettin_manager_choice choice = {.factory = factory};
    for (uint32_t i = 0; i < factory->option_count; i++)
        choice.values[i] = factory->options[i].default_value;
    return choice;
}

static void set_value(ettin_manager_choice *choice, const ettin_option *option, double value) {
    const ptrdiff_t place = option - choice->factory->options;
    choice->values[place] = value;
    choice->given |= 1U << place;
}

// There is room, since each text took more than its length and a zero in what was parsed.
static void set_text(ettin_manager_choice *choice, const ettin_option *option, const char *text) {
    const uint16_t start = choice->texts_end + 1;
    const size_t length = strlen(text);
    memcpy(choice->texts + start, text, length + 1);
    choice->text_starts[option - choice->factory->options] = start;
    choice->texts_end = (uint16_t)(start + length);
    set_value(choice, option, 0);
}

static ettin_status refuse_name(ettin_root *root, const ettin_manager_factory *factory,
                                const char *name) {
    ettin_name_list known = {0};
    for (uint32_t i = 0; i < factory->option_count; i++)
        ettin_name_list_add(&known, factory->options[i].name);
    return ettin_fail(root, ETTIN_NOT_FOUND, "%s has no option \"%.200s\"; its options are: %s",
                      factory->metadata.type_name, name, ettin_name_list_text(&known));
}

static ettin_status apply_setting(ettin_root *root, char *name, ettin_manager_choice *choice) {
    const ettin_manager_factory *factory = choice->factory;
    char *text = strchr(name, '=');
    if (text) *text++ = 0;
    const ettin_option *option = find_option(factory, name);
    if (!option) return refuse_name(root, factory, name);
    if (text && option->type == ETTIN_OPTION_TEXT) {
        set_text(choice, option, text);
        return ETTIN_OK;
    }
    if (!text || !*text)
        return ettin_fail(root, ETTIN_INVALID, "%s: write %s=VALUE without spaces; it takes %s",
                          factory->metadata.type_name, option->name,
                          ettin_option_describe(option).allowed);

    const double value = read_value(option, text);
    if (!allows(option, value))
        return ettin_fail(root, ETTIN_INVALID, "%s: %s takes %s, not \"%.200s\"",
                          factory->metadata.type_name, option->name,
                          ettin_option_describe(option).allowed, text);
    set_value(choice, option, value);
    return ETTIN_OK;
}

// Cuts the next word from `*text`, which starts with it, and drops its quotes. False if one is
// open.
static bool take_setting(char **text) {
    char *from = *text, *to = from;
    bool quoted = false;
    for (; *from && (quoted || !ettin_is_space(*from)); from++)
        if (*from == '"')
            quoted = !quoted;
        else
            *to++ = *from;
    *text = *from ? from + 1 : from;
    *to = 0;
    return !quoted;
}

ettin_status ettin_options_parse(ettin_root *root, char *text, ettin_manager_choice *choice) {
    for (;;) {
        while (ettin_is_space(*text)) text++;
        char *setting = text;
        if (!*setting) return ETTIN_OK;
        if (!take_setting(&text))
            return ettin_fail(root, ETTIN_INVALID, "%s: a quote is not closed in \"%.200s\"",
                              choice->factory->metadata.type_name, setting);
        ETTIN_TRY(apply_setting(root, setting, choice));
    }
}

// Choices are matched by their words, since a new build may list them in another order.
static double convert(const ettin_option *from, double value, const ettin_option *to) {
    if (from->type == ETTIN_OPTION_TEXT || to->type == ETTIN_OPTION_TEXT) return NAN;
    if (from->type == ETTIN_OPTION_CHOICE) return read_value(to, from->choices[(size_t)value]);
    return to->type == ETTIN_OPTION_CHOICE ? NAN : value;
}

ettin_manager_choice ettin_options_carry_over(ettin_root *root, const ettin_manager_choice *old,
                                              const ettin_manager_factory *factory) {
    ettin_manager_choice choice = ettin_options_defaults(factory);
    for (uint32_t i = 0; i < old->factory->option_count; i++) {
        if (!(old->given >> i & 1)) continue;
        const ettin_option *from = &old->factory->options[i];
        const ettin_option *to = find_option(factory, from->name);
        const double value = to ? convert(from, old->values[i], to) : NAN;
        if (to && from->type == ETTIN_OPTION_TEXT && to->type == ETTIN_OPTION_TEXT)
            set_text(&choice, to, ettin_choice_text(old, i));
        else if (to && allows(to, value))
            set_value(&choice, to, value);
        else
            ettin_log(root, ETTIN_LOG_WARNING,
                      "%s no longer allows the setting of %s; it is dropped",
                      factory->metadata.type_name, from->name);
    }
    return choice;
}
