/* Steps an app with no window, and writes what it draws. */
#ifndef KEEL_HOST_FILM_H
#define KEEL_HOST_FILM_H

#include "keel/app.h"

typedef struct keel_film {
    const char *path; /* a name that ends in .gif gets a film; any other a PNG of the last tick */
    uint32_t first_tick, last_tick;
    int32_t scale;
} keel_film;

keel_status keel_film_write(keel_app *app, const keel_film *film, keel_error *error);

#endif
