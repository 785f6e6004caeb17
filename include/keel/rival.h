/* A driver for a keel_craft on a keel_course. It only ever works the player's two controls, so it cannot cheat.
 *
 *     keel_rival rival = keel_rival_start(&tuning, seed, index);
 *
 *     keel_rival_situation now = {course, &progress, &craft, &craft_tuning};
 *     keel_craft_step(&craft, &craft_tuning, keel_rival_drive(&rival, &tuning, &now, dt), &surface, dt);
 *     if (it took a gate) { keel_rival_balance(&rival, &tuning, keel_course_leads(&progress, &player_progress)); } */
#ifndef KEEL_RIVAL_H
#define KEEL_RIVAL_H

#include "keel/course.h"
#include "keel/craft.h"
#include "keel/random.h"

KEEL_BEGIN_DECLS

/* The points along a success line that a rival may aim at, from 0, the tightest, outwards. */
enum { KEEL_RIVAL_OFFSETS = 7 };

typedef struct keel_rival_tuning {
    int32_t least_offset, most_offset; /* balancing stays within these; a rival starts halfway between */
    float first_offset;                /* units from the buoy to offset 0 */
    float offset_spacing;
    float eagerness; /* how hard it turns: 2 is the one smooth arc that ends at its target */
    float foresight; /* how far ahead it thinks, in multiples of its craft's lag from roll and slip */
    float swing;     /* how wide it swings before a buoy: 0 runs straight at it, and 1/3 arrives square to the line */
    float aim_error; /* units by which its aim strays along the line, at most, drawn anew for each gate */
    float clearance; /* units that it leaves between itself and a corner of land */
} keel_rival_tuning;

extern const keel_tunable keel_rival_tunables[];

keel_rival_tuning keel_rival_defaults(keel_craft_profile profile);

typedef struct keel_rival {
    int32_t offset;
    int32_t gate;     /* the one that it is aiming at, which just before a turn is the one after next */
    float stray;      /* from -1 to 1: this gate's share of the aim error */
    float look_in;    /* seconds until it next looks for land in its way */
    int32_t detoured; /* land is in the way */
    keel_vec2 target; /* its point on the success line */
    keel_vec2 way;    /* what it is steering for, to get there */
    keel_random random;
} keel_rival;

/* What a driver can see. */
typedef struct keel_rival_situation {
    const keel_course *course;
    const keel_course_progress *progress;
    const keel_craft *craft;
    const keel_craft_tuning *handling; /* on a slick surface, with the grip that is left there */
} keel_rival_situation;

/* Rivals with different `index` stray differently. */
keel_rival keel_rival_start(const keel_rival_tuning *tuning, uint32_t seed, int32_t index);

/* The controls for the next step. It works from where the craft is now, so no bump can make it lose its way. */
keel_craft_controls keel_rival_drive(keel_rival *rival, const keel_rival_tuning *tuning,
                                     const keel_rival_situation *situation, float dt);

/* Call at each buoy: a rival that is ahead of the player moves one offset out, and one behind moves one in. */
void keel_rival_balance(keel_rival *rival, const keel_rival_tuning *tuning, bool ahead);

/* Where offset `offset` lies on a gate. At the finish the offsets are spread between the posts. */
keel_vec2 keel_rival_offset_point(const keel_rival_tuning *tuning, const keel_gate *gate, int32_t offset);

/* The seven offsets of every gate. */
void keel_rival_debug_offsets(const keel_rival_tuning *tuning, const keel_course *course, const keel_debug_draw *draw);
/* A line from the craft to its target, and the offset that it is on. */
void keel_rival_debug_target(const keel_rival *rival, const keel_craft *craft, const keel_debug_draw *draw);

KEEL_END_DECLS

#endif
