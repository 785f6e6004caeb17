/* keel_playdate_player BINARY SCRIPT plays a script. On the desktop a third argument has it written instead, by
 * playing: --by-hand, or the Lua file to run. */
#include "player.h"

#include "host/playdate/host.h"
#include "keel/format.h"
#include "runtime/app_private.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = 4096 };

static FILE *written;
static struct {
    uint32_t frames, worst, since_frame;
    uint64_t total;
} cost;

keel_app *player_app(void)
{
    return ((keel_playdate *)device.host)->app;
}

static void write_file(const char *name, const char *heading, const void *bytes, size_t size)
{
    FILE *file = fopen(name, "wb");
    device_require(file && fputs(heading, file) >= 0 && fwrite(bytes, 1, size, file) == size && fclose(file) == 0,
                   "%s: cannot write it", name);
}

void player_write_display(const char *name, const uint8_t (*rows)[LCD_ROWSIZE])
{
    static uint8_t ink[LCD_ROWS][LCD_COLUMNS / 8];
    char path[128];
    for (int32_t y = 0; y < LCD_ROWS; y++) {
        for (int32_t x = 0; x < LCD_COLUMNS / 8; x++) {
            ink[y][x] = (uint8_t)~rows[y][x];
        }
    }
    keel_format(path, sizeof path, "%s.pbm", name);
    write_file(path, "P4 400 240\n", ink, sizeof ink);
}

static void mark(const char *name)
{
    uint64_t state = device.host ? keel_session_hash(keel_app_session(player_app())) : device_results_hash;
    printf("hashes at %s: state %016llx pictures %016llx sound %016llx\n", name, (unsigned long long)state,
           (unsigned long long)device.pictures, (unsigned long long)device.sound);
    if (cost.total > 0) {
        printf("instructions to %s: mean %u worst %u\n", name, (unsigned)(cost.total / cost.frames),
               (unsigned)cost.worst);
    }
    cost.frames = cost.worst = 0;
    cost.total = 0;
    if (written && device.host) {
        player_write_display(name, device.display);
    }
}

static long next_number(void)
{
    const char *word = strtok(NULL, " ");
    device_require(word, "a line of the script is too short");
    return word ? strtol(word, NULL, 0) : 0;
}

static void frame(void)
{
    uint32_t milliseconds = (uint32_t)next_number();
    device_set_buttons((uint32_t)next_number());
    device.crank = (float)next_number() / 10;
    device.instructions = 0;
    device_frame(milliseconds);
    uint32_t instructions = device.instructions + cost.since_frame;
    cost.since_frame = 0;
    cost.frames++;
    cost.total += instructions;
    cost.worst = instructions > cost.worst ? instructions : cost.worst;
}

static void call(void)
{
    static device_values arguments;
    const char *name = strtok(NULL, " ");
    arguments.count = 0;
    for (const char *word; arguments.count < DEVICE_MOST_VALUES && (word = strtok(NULL, " "));) {
        device_value *value = &arguments.items[arguments.count++];
        uint32_t bits = (uint32_t)strtoul(word + 1, NULL, 16);
        *value = (device_value){(enum LuaType)(strchr(PLAYER_TYPE_LETTERS, word[0]) - PLAYER_TYPE_LETTERS),
                                .integer = (int32_t)bits, .text = word + 1};
        memcpy(&value->number, &bits, sizeof bits);
    }
    device_call(name, &arguments);
    cost.since_frame += device.instructions;
}

static void pixel(void)
{
    long x = next_number(), y = next_number();
    device_image.mask[y][x / 8] |= (uint8_t)(0x80 >> x % 8);
    device_image.bits[y][x / 8] |= (uint8_t)(next_number() ? 0x80 >> x % 8 : 0);
}

static void write_replay(const char *name)
{
    keel_error error;
    size_t size = 0;
    const void *bytes = keel_timeline_replay(player_app()->timeline, &size, &error);
    device_require(bytes, "%s", error.message);
    write_file(name, "", bytes, size);
}

static void run_line(char *line)
{
    const char *verb = strtok(line, " "), *rest = verb + strlen(verb) + 1;
    if (strcmp(verb, "frame") == 0) {
        frame();
    } else if (strcmp(verb, "call") == 0) {
        call();
    } else if (strcmp(verb, "menu") == 0) {
        device_choose(rest);
    } else if (strcmp(verb, "lock") == 0) {
        device_send(kEventLock);
        device_send(kEventUnlock);
    } else if (strcmp(verb, "console") == 0) {
        keel_console_queue(keel_app_console(player_app()), rest);
    } else if (strcmp(verb, "mark") == 0) {
        mark(rest);
    } else if (strcmp(verb, "replay") == 0) {
        write_replay(rest);
    } else if (strcmp(verb, "image") == 0) {
        memset(&device_image, 0, sizeof device_image);
        device_image.width = (int)next_number();
        device_image.height = (int)next_number();
    } else {
        device_require(strcmp(verb, "pixel") == 0, "a script cannot say '%s'", verb);
        pixel();
    }
    device_require(!device.error[0] && !device.logged[0], "the game says: %s%s", device.error, device.logged);
}

void player_note(const char *line)
{
    if (written) {
        fprintf(written, "%s\n", line);
    }
}

void player_do(const char *format, ...)
{
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    keel_format_list(line, sizeof line, format, arguments);
    va_end(arguments);
    player_note(line);
    run_line(line);
}

int main(int argc, char **argv)
{
    device_require(argc == 3 || argc == 4, "usage: keel_playdate_player BINARY SCRIPT [--by-hand | MAIN.lua]");
    size_t code = 0;
    FILE *script = fopen(argv[2], argc == 4 ? "w" : "r");
    device_require(script, "%s: cannot open it", argv[2]);
    device_reset();
    device_launch(player_load(argv[1], &code));
    device_require(!device.error[0], "%s", device.error);
#ifndef KEEL_ON_BOARD
    if (argc == 4) {
        written = script;
        strcmp(argv[3], "--by-hand") == 0 ? player_play_by_hand() : player_play_lua(argv[3]);
    }
#endif
    static char line[LINE_SIZE];
    while (!written && fgets(line, sizeof line, script)) {
        line[strcspn(line, "\n")] = '\0';
        run_line(line);
    }
    device_send(kEventTerminate);
    device_require(device.heap == 0, "%u bytes of the heap were not given back", (unsigned)device.heap);
    printf("bytes of stack %u code %u heap %u\n", (unsigned)device_stack_used(), (unsigned)code,
           (unsigned)device.most_heap);
    return fclose(script) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
