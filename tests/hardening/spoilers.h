// The words that calls.c is written in. Each pass through it makes one call, and spoils at most one
// argument. The macros use a cursor called `c` and a stage called `s`.
#ifndef TESTS_HARDENING_SPOILERS_H
#define TESTS_HARDENING_SPOILERS_H

#include "calls.h"

typedef struct {
    stage *s;
    attempt *a;
    int calls_passed, spoilers_passed;
} cursor;

static inline bool begin_call(cursor *c, const char *text, bool edits) {
    if (c->calls_passed++ != c->a->number) return false;
    c->a->text = text;
    c->a->edits = edits;
    if (c->a->is_wanted && !c->a->is_wanted(c->a)) return false;
    if (!c->a->among_threads) ettin_fail(c->s->root, ETTIN_OK, "no failure");
    c->s->memory.countdown = c->a->refusal;
    return true;
}

static inline bool end_call(cursor *c, bool answered) {
    c->s->memory.countdown = NONE;
    c->a->answered = answered;
    c->a->error = ettin_root_last_error(c->s->root);
    return true;
}

static inline bool spoils(cursor *c, ettin_status due) {
    if (c->spoilers_passed++ != c->a->spoiler) return false;
    c->a->spoilt = true;
    c->a->due = due;
    return true;
}

// An EDIT must be refused inside a callback, and a READ need not be.
#define READ(...) (void)(begin_call(c, #__VA_ARGS__, false) && end_call(c, (__VA_ARGS__)))
#define EDIT(...) (void)(begin_call(c, #__VA_ARGS__, true) && end_call(c, (__VA_ARGS__)))
#define OK(call) ((call) == ETTIN_OK)
// For a call that returns nothing, and is judged by what it records and what it changes.
#define DONE(call)                                                                                 \
    ((call), !c->a->spoilt && (c->a->among_threads || OK(ettin_root_last_error(s->root).status)))

// Sound arguments, and what takes the place of each in turn.
#define OR(due, sound, spoilt) (spoils(c, due) ? (spoilt) : (sound))
#define BAD(sound, spoilt) OR(ETTIN_INVALID, sound, spoilt)
#define WITHIN(sound, limit) OR(ETTIN_TOO_LARGE, sound, (limit) + 1)
#define NEEDED(pointer) BAD(pointer, NULL)
#define OWNER(pointer) OR(ETTIN_OK, pointer, NULL) // without it there is no root to tell
#define SOUGHT(name) OR(ETTIN_OK, OWNER(name), "nothing")
#define NUMBER(value) BAD((float)(value), NAN)
#define FINITE(value) BAD(BAD(NUMBER(value), INFINITY), -INFINITY)
#define SIZE(value) BAD(FINITE(value), -1)
#define LIMIT(value) BAD(NUMBER(value), -1) // may be infinite
#define ENUM(value) BAD(value, 99)
#define PURE(value) OR(ETTIN_OK, (float)(value), NAN)

#define XYZ(each, x, y, z) ((ettin_vec3){each(x), each(y), each(z)})
#define VEC3(x, y, z) XYZ(FINITE, x, y, z)
#define VEC3D ((ettin_vec3d){FINITE(1), BAD(2.5, 1e300), FINITE(3)})
#define TINT ((ettin_color){SIZE(1), SIZE(0.5F), SIZE(2), SIZE(1)})
#define QUAT(each) ((ettin_quat){each(0.1F), each(0.2F), each(0.3F), each(0.9F)})
#define POSE ((ettin_pose){VEC3(1, 2, 3), QUAT(FINITE)})
#define COLOR ((ettin_color){FINITE(1), FINITE(1), FINITE(1), FINITE(1)})
#define BOX(each) ((ettin_box){XYZ(each, -1, -1, -11), XYZ(each, 1, 1, -9)})

static inline ettin_node node_or_none(cursor *c, ettin_node sound, ettin_status due) {
    const ettin_node spoilt[] = {c->s->other.stale_node, c->s->other.node, {UINT32_MAX, 1}};
    for (size_t i = 0; i < sizeof spoilt / sizeof *spoilt; i++)
        if (spoils(c, due)) return spoilt[i];
    return sound;
}

static inline ettin_object object_or_none(cursor *c, ettin_object sound, ettin_status due) {
    const ettin_object spoilt[] = {c->s->other.stale_object, c->s->other.object, {UINT32_MAX, 1}};
    for (size_t i = 0; i < sizeof spoilt / sizeof *spoilt; i++)
        if (spoils(c, due)) return spoilt[i];
    return sound;
}

#define ROOT OWNER(s->root)
#define SCENE OWNER(s->scene)
#define CAMERA OWNER(s->camera)
#define PARENT(node) node_or_none(c, node, ETTIN_STALE)
#define THE_NODE(node) BAD(PARENT(node), (ettin_node){0})
#define NODE THE_NODE(s->node)
#define THE_OBJECT(object) BAD(object_or_none(c, object, ETTIN_STALE), (ettin_object){0})
#define OBJECT THE_OBJECT(s->entity)
#define ENTITY(entity) BAD(THE_OBJECT(entity), s->light)
#define OF_ITS_KIND(object) BAD(THE_OBJECT(object), s->entity)
#define MESH NEEDED(BAD(s->mesh, s->other.mesh))
#define MATERIAL BAD(s->material, s->other.material)
#define TEXTURE BAD(s->texture, s->other.texture)

#endif
