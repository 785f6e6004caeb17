#include "cli/cli.h"
#include "cli/map_report.h"
#include "import/buffer.h"

#include <stdio.h>
#include <stdlib.h>

static long long count_at(const json_t *node, const char *key)
{
    return json_integer_value(json_object_get(node, key));
}

static const char *text_at(const json_t *node, const char *key)
{
    const char *text = json_string_value(json_object_get(node, key));
    return text ? text : "";
}

/* A name from a file must not be able to steer the terminal. */
static void print_name(const char *name)
{
    for (; *name; name++) {
        bool is_wide_control = (uint8_t)name[0] == 0xC2 && (uint8_t)name[1] < 0xA0 && name[1];
        putchar(is_wide_control || (uint8_t)*name < ' ' || *name == 0x7F ? '?' : *name);
        name += is_wide_control;
    }
}

static void print_count(const char *before, long long count, const char *noun)
{
    printf("%s%lld %s%s", before, count, noun, count == 1 ? "" : "s");
}

static void print_classes(const json_t *objects)
{
    json_t *counts = json_object();
    for (size_t i = 0; i < json_array_size(objects); i++) {
        const char *name = text_at(json_array_get(objects, i), "class");
        if (*name) {
            json_object_set_new(counts, name, json_integer(count_at(counts, name) + 1));
        }
    }
    const char *name, *before = " (";
    json_t *count;
    json_object_foreach(counts, name, count)
    {
        printf("%s%lld ", before, (long long)json_integer_value(count));
        print_name(name);
        before = ", ";
    }
    fputs(json_object_size(counts) ? ")" : "", stdout);
    json_decref(counts);
}

static void print_layer(const json_t *layer)
{
    printf("  %-9s ", text_at(layer, "kind"));
    print_name(text_at(layer, "group"));
    fputs(*text_at(layer, "group") ? "/" : "", stdout);
    print_name(text_at(layer, "name"));
    if (count_at(layer, "tiles")) {
        print_count(": ", count_at(layer, "tiles"), "tile");
    }
    if (count_at(layer, "objects")) {
        print_count(": ", count_at(layer, "objects"), "object");
        print_classes(json_object_get(layer, "object_list"));
    }
    puts(json_is_true(json_object_get(layer, "visible")) ? "" : ", hidden");
}

static void print_properties(json_t *properties)
{
    const char *name;
    json_t *value;
    json_object_foreach(properties, name, value)
    {
        char *written = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
        fputs("  property  ", stdout);
        print_name(name);
        fputs(" = ", stdout);
        print_name(written ? written : "");
        putchar('\n');
        free(written);
    }
}

static void print_level(const json_t *level)
{
    putchar('\n');
    print_name(text_at(level, "name"));
    printf(": %lldx%lld cells", count_at(level, "width"), count_at(level, "height"));
    if (json_is_true(json_object_get(level, "infinite"))) {
        printf(" from (%lld, %lld), infinite", count_at(level, "x"), count_at(level, "y"));
    }
    putchar('\n');
    print_properties(json_object_get(level, "properties"));
    const json_t *tilesets = json_object_get(level, "tilesets"), *layers = json_object_get(level, "layers");
    for (size_t i = 0; i < json_array_size(tilesets); i++) {
        const json_t *set = json_array_get(tilesets, i);
        fputs("  tileset   ", stdout);
        print_name(text_at(set, "name"));
        print_count(": ", count_at(set, "tile_count"), "tile");
        printf(" of %s%lldx%lld\n", count_at(set, "columns") ? "" : "up to ", count_at(set, "tile_width"),
               count_at(set, "tile_height"));
    }
    for (size_t i = 0; i < json_array_size(layers); i++) {
        print_layer(json_array_get(layers, i));
    }
}

static void print_report(const json_t *report)
{
    const json_t *levels = json_object_get(report, "levels");
    printf("%s, cells of %lldx%lld pixels", text_at(report, "orientation"), count_at(report, "tile_width"),
           count_at(report, "tile_height"));
    print_count(": ", (long long)json_array_size(levels), "level");
    print_count(", ", count_at(report, "tiles"), "tile");
    print_count(", ", count_at(report, "objects"), "object");
    putchar('\n');
    for (size_t i = 0; i < json_array_size(levels); i++) {
        print_level(json_array_get(levels, i));
    }
}

static int run(keel_cli *cli)
{
    keel_importer importer = keel_cli_importer;
    importer.images_optional = true;
    keel_error error;
    keel_pack *levels = keel_import_levels(&importer, cli->operands[0], &error);
    if (!levels) {
        return keel_cli_fail(cli, &error);
    }
    json_t *report = keel_map_report(levels);
    free(levels);
    if (!report) {
        keel_fail_memory(&error);
        keel_error_locate(&error, cli->operands[0], 0);
        return keel_cli_fail(cli, &error);
    }
    if (keel_cli_value(cli, "json")) {
        json_dumpf(report, stdout, JSON_COMPACT | JSON_REAL_PRECISION(9));
        putchar('\n');
    } else {
        print_report(report);
    }
    json_decref(report);
    return KEEL_EXIT_OK;
}

const keel_cli_command keel_map_info_command = {
    .name = "map info",
    .operands = "FILE",
    .summary = "Say what a Tiled map or an LDtk project holds",
    .example = "cave.tmx --json",
    .min_operands = 1,
    .max_operands = 1,
    .options = (const keel_cli_option[]){{"json", NULL, "Print one JSON object, with every object and property"}, {0}},
    .run = run,
};
