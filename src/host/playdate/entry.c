/* The entry point of an exported game. The build names a built-in one as KEEL_PLAYDATE_GAME. */
#include "keel/playdate.h"

#ifdef KEEL_PLAYDATE_GAME
extern const keel_game KEEL_PLAYDATE_GAME;

static const keel_game *find_game(void)
{
    return &KEEL_PLAYDATE_GAME;
}
#else
/* A user's game is the one that their `main` gives to keel_main, which here only notes it. */
static keel_game noted;

int main(int argc, char **argv);
int keel_main(int argc, char **argv, const keel_game *game);

int keel_main(int argc, char **argv, const keel_game *game)
{
    (void)argc, (void)argv;
    noted = *game;
    return 0;
}

static const keel_game *find_game(void)
{
    main(1, (char *[]){"game", NULL});
    return noted.name ? &noted : NULL;
}
#endif

int eventHandler(PlaydateAPI *playdate, PDSystemEvent event, uint32_t argument)
{
    (void)argument;
    return keel_playdate_event(playdate, event,
                               &(keel_playdate_desc){.game = event == kEventInit ? find_game() : NULL});
}
