// The wording of steps, which serves both to print them and to read them back.
#include "step.h"

#include "random.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// $s slots, $c count, $n number, $p point, $v vector, $a amount
static const char *const wordings[STEP_KIND_COUNT] = {
    [ADD_ENTITIES] = "add entity $s at $p spread $a size $v",
    [ADD_BOXES] = "add custom object $s at $p spread $a size $v",
    [ADD_WALLS] = "add occluding wall $s at $p spread $a size $v",
    [ADD_BLOCKS] = "add occluding box $s at $p spread $a size $v",
    [MOVE] = "move node $s to $p spread $a",
    [NUDGE] = "nudge node $s by $p spread $a",
    [TURN] = "turn node $s about $v by $a",
    [SCALE] = "scale node $s to $v",
    [RESIZE] = "resize custom object $s to $v",
    [REPARENT] = "put node $s under node $n",
    [REATTACH] = "attach object $s to node $n",
    [DETACH] = "detach object $s",
    [SET_MASKS] = "set the masks of object $s to $n",
    [DESTROY_OBJECTS] = "destroy object $s",
    [DESTROY_NODES] = "destroy node $s",
    [UPDATE] = "update the scene",
    [STARVE_UPDATE] = "update the scene while allocation $n fails",
    [SHIFT_ORIGIN] = "shift the origin to $p",
    [REBUILD] = "swap in a new instance",
    [STARVE_REBUILD] = "swap in a new instance while allocation $n fails",
    [SET_OPTION] = "swap in a new instance with option $n at $a of its range",
    [RELOAD] = "reload the plugin",
    [START_AGAIN] = "destroy the scene and create another",
    [OPEN_SECOND_SCENE] = "fill a second scene round $p",
    [SET_WORLD] = "set the world",
    [CLEAR_WORLD] = "clear the world",
    [MOVE_WORLD] = "move the world by $v",
    [DAMAGE_MARKERS] = "try damaged marker $n at $p size $a",
    [COMPARE_AFTER_SWAPS] =
        "compare views of size $a from node $s after a swap, a reload and a shift to $p",
    [WATCH_HEAP] = "fill and destroy scenes round $p, watching malloc's heap",
    [WATCH_CHURN] = "move and replace a crowd that roams up to $a from $p, watching memory",
    [WATCH_SCENES] = "take turns with another scene round $p within $a, watching for shared memory",
    [WATCH_THREADS] =
        "take turns with another thread round $p within $a, watching for shared memory",
    [FIND_EACH] = "query the corners of object $s",
    [QUERY_BOX] = "query the box at $p size $v mask $n",
    [QUERY_SPHERE] = "query the sphere at $p radius $a mask $n",
    [QUERY_PLANES] = "query $c planes round $p at distance $a mask $n",
    [QUERY_RAY] = "cast a ray from $p along $v for $a mask $n",
    [QUERY_NEAREST] = "query the $c nearest to $p within $a mask $n",
    [QUERY_PAIRS] = "query the overlapping pairs with mask $n",
    [CULL] = "cull camera $n at $p facing $v as far as $a",
    [CULL_PERSPECTIVE] = "cull perspective view $n at $p facing $v size $a",
    [CULL_ORTHOGRAPHIC] = "cull orthographic view $n at $p facing $v size $a",
    [CULL_MIRROR] = "cull perspective view $n in a mirror at $p facing $v size $a",
    [CULL_PARALLEL_MIRROR] = "cull orthographic view $n in a mirror at $p facing $v size $a",
    [CULL_BY_MATRICES] = "cull perspective view $n by its matrices at $p facing $v size $a",
    [ASK_ON_THREADS] = "cull and query on several threads round $p within $a",
    [LIST_CELLS] = "list the cells",
    [ASK_FOR_EXTENSION] = "ask for an extension that does not exist",
};

ettin_vec3 step_point_for(const step *s, uint32_t slot) {
    const ettin_vec3 offset = random_vec3(&(random_source){slot * 32U + s->kind}, s->amount);
    return (ettin_vec3){s->point.x + offset.x, s->point.y + offset.y, s->point.z + offset.z};
}

bool step_spreads(const step *s) { return strstr(wordings[s->kind], "spread $a") != NULL; }

// With the fewest digits that read back as the same float.
static void print_float(float value, FILE *file) {
    char text[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtof(text, NULL) == value) break;
    }
    fputs(text, file);
}

static void print_vec3(ettin_vec3 v, FILE *file) {
    print_float(v.x, file);
    fputc(',', file);
    print_float(v.y, file);
    fputc(',', file);
    print_float(v.z, file);
}

static void print_field(const step *s, char field, FILE *file) {
    if (field == 's') fprintf(file, "%" PRIu32, s->first);
    if (field == 's' && s->count > 1) fprintf(file, "-%" PRIu32, s->first + s->count - 1);
    if (field == 'c') fprintf(file, "%" PRIu32, s->count);
    if (field == 'n') fprintf(file, "%" PRIu32, s->number);
    if (field == 'p') print_vec3(s->point, file);
    if (field == 'v') print_vec3(s->vector, file);
    if (field == 'a') print_float(s->amount, file);
}

void step_print(const step *s, FILE *file) {
    for (const char *word = wordings[s->kind]; *word; word++) {
        if (*word == '$')
            print_field(s, *++word, file);
        else
            fputc(*word, file);
    }
    fputc('\n', file);
}

static bool skip(const char **text, char expected) {
    if (**text != expected) return false;
    ++*text;
    return true;
}

static bool read_whole(const char **text, uint32_t *value) {
    char *end = NULL;
    const unsigned long number = strtoul(*text, &end, 10);
    if (end == *text || number > SLOT_COUNT) return false;
    *text = end;
    *value = (uint32_t)number;
    return true;
}

static bool read_float(const char **text, float *value) {
    const char *start = *text;
    char *end = NULL;
    *value = strtof(start, &end);
    *text = end;
    return end != start;
}

static bool read_slots(const char **text, step *s) {
    if (!read_whole(text, &s->first)) return false;
    uint32_t last = s->first;
    if (skip(text, '-') && !read_whole(text, &last)) return false;
    s->count = last - s->first + 1;
    return s->first <= last && last < SLOT_COUNT;
}

static bool read_field(const char **text, char field, step *s) {
    if (field == 's') return read_slots(text, s);
    if (field == 'c') return read_whole(text, &s->count);
    if (field == 'n') return read_whole(text, &s->number);
    if (field == 'a') return read_float(text, &s->amount);
    ettin_vec3 *v = field == 'p' ? &s->point : &s->vector;
    return read_float(text, &v->x) && skip(text, ',') && read_float(text, &v->y) &&
           skip(text, ',') && read_float(text, &v->z);
}

static bool read_as(step_kind kind, const char *text, step *s) {
    *s = (step){.kind = kind};
    for (const char *word = wordings[kind]; *word; word++)
        if (!(*word == '$' ? read_field(&text, *++word, s) : skip(&text, *word))) return false;
    return !text[strspn(text, " \t\r\n")];
}

bool step_parse(const char *line, step *s) {
    for (step_kind kind = 0; kind < STEP_KIND_COUNT; kind++)
        if (read_as(kind, line + strspn(line, " \t"), s)) return true;
    return false;
}
