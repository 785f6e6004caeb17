/* The inside of a session, for the runtime's own files. */
#ifndef KEEL_RUNTIME_SESSION_PRIVATE_H
#define KEEL_RUNTIME_SESSION_PRIVATE_H

#include "base/bytes.h"
#include "keel/format.h"
#include "keel/session.h"
#include "runtime/guest.h"

enum { KEEL_MAX_TUNABLES = 256 };

/* The first bytes of a run's state. */
typedef struct keel_run_header {
    uint32_t ticks;
    uint32_t level_ticks;
    uint32_t seed;
    uint32_t map_hash; /* tells a level from an edited one of the same name */
    uint8_t level[KEEL_LEVEL_NAME_SIZE];
} keel_run_header;

/* State is two blocks: `run`, whose size the game fixes, and `state`, whose size each level does. `run` holds the
 * header, the tuning, the menu's choices, the carried block, and copies of the tuning and the carried block as the
 * level's `load` saw them, so that loading it again gives the same assets. */
typedef struct keel_run_layout {
    size_t tuning, choices, carry, loaded_tuning, loaded_carry, size;
} keel_run_layout;

struct keel_session {
    const keel_game *game;
    const keel_pack *pack;
    keel_level_source source;
    keel_tunables tunables;
    keel_profiler *profiler;
    keel_console *console; /* NULL outside an app */
    bool unseen;

    keel_run_layout layout;
    uint8_t *run;

    keel_arena arena; /* everything below that is sized by the level */
    keel_level level;
    keel_label save_name;
    keel_loader loaded;
    void *state, *cache, *view, *pilot;
    keel_arena scratch;
    bool running;
    bool view_is_fresh;
    bool view_is_silent; /* it was set up only to be drawn, so its sounds never started */
    uint32_t loads;      /* counts the levels loaded, for whoever must notice a new one */

    /* Set by a guest whose code failed. The level stays loaded but stands still, until it is begun again, rewound or
     * reloaded. */
    keel_error fault;

    bool leaving;
    char next_level[KEEL_LEVEL_NAME_SIZE];
    keel_input pilot_input;
    keel_scene scene;
    int32_t event_count;
    keel_event events[KEEL_MAX_EVENTS];
};

static inline keel_run_header *keel_session_header(const keel_session *session)
{
    return (keel_run_header *)(void *)session->run;
}

/* The session that a step's or a scene's level belongs to. */
static inline keel_session *keel_session_of(const keel_level *level)
{
    return (keel_session *)(void *)((uint8_t *)level - offsetof(keel_session, level));
}

/* KEEL_OK unless the session has a fault, which it then copies to `error`. */
keel_status keel_session_check(const keel_session *session, keel_error *error);

/* Every asset block starts with its size. */
static inline uint32_t keel_level_size(const keel_map *map)
{
    return keel_load_u32((const uint8_t *)map);
}

keel_status keel_session_declare(keel_session *session, keel_error *error);

keel_step keel_session_step(keel_session *session);

/* `*map` is NULL in a game without levels. */
keel_status keel_session_find_map(const keel_session *session, const char *name, const keel_map **map,
                                  keel_error *error);

/* Begins `name` with the tuning and carried block as they stand. */
keel_status keel_session_enter(keel_session *session, const char *name, keel_error *error);

void keel_session_clear_view(keel_session *session);

/* Puts the carried block back as it was when the level began. */
void keel_session_reset_carry(keel_session *session);

/* True for the tunables that are a menu's choices. */
bool keel_session_is_choice(const keel_session *session, const keel_tunable_entry *entry);

/* True for the tunables that change only how a game looks. */
bool keel_session_is_look(const keel_tunable_entry *entry);

#endif
