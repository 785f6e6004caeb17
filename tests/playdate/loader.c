#include "player.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef KEEL_ON_BOARD
#include <elf.h>

/* newlib's own refuses to grow the heap past the stack pointer, and the game's stack lies below the heap. */
void *_sbrk(ptrdiff_t growth);
void *_sbrk(ptrdiff_t growth)
{
    enum { MAIN_STACK_SIZE = 256 << 10 };
    extern uint8_t end[], __stack[];
    static uint8_t *top = end;
    if ((uintptr_t)(top + growth) > (uintptr_t)__stack - MAIN_STACK_SIZE) {
        return (void *)-1;
    }
    top += growth;
    return top - growth;
}

static void read_at(FILE *file, uint32_t offset, void *bytes, size_t size)
{
    device_require(fseek(file, (long)offset, SEEK_SET) == 0 && fread(bytes, 1, size, file) == size,
                   "the binary is cut short");
}

static Elf32_Shdr section_at(FILE *file, const Elf32_Ehdr *header, uint32_t index)
{
    Elf32_Shdr section;
    read_at(file, header->e_shoff + index * sizeof section, &section, sizeof section);
    return section;
}

/* As on the device, only whole words that hold an address can be moved. */
static void relocate(FILE *file, Elf32_Shdr section, uint8_t *image)
{
    enum {
        NONE = 0,
        ABSOLUTE_WORD = 2,
        RELATIVE_WORD = 3,
        CALL = 10,
        JUMP = 30,
        CONDITIONAL_JUMP = 51,
        SHORT_JUMP = 102
    };
    Elf32_Rel *all = malloc(section.sh_size);
    read_at(file, section.sh_offset, all, section.sh_size);
    for (const Elf32_Rel *each = all; each < all + section.sh_size / sizeof *all; each++) {
        uint32_t type = ELF32_R_TYPE(each->r_info), word;
        device_require(type == NONE || type == ABSOLUTE_WORD || type == RELATIVE_WORD || type == CALL || type == JUMP ||
                           type == CONDITIONAL_JUMP || type == SHORT_JUMP,
                       "the loader cannot apply a relocation of type %u", (unsigned)type);
        if (type == ABSOLUTE_WORD) {
            memcpy(&word, image + each->r_offset, sizeof word);
            word += (uintptr_t)image;
            memcpy(image + each->r_offset, &word, sizeof word);
        }
    }
    free(all);
}

device_handler *player_load(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    device_require(file, "%s: cannot open it", path);
    Elf32_Ehdr header;
    read_at(file, 0, &header, sizeof header);
    *size = 0;
    for (uint32_t i = 0; i < header.e_shnum; i++) {
        Elf32_Shdr section = section_at(file, &header, i);
        size_t end = section.sh_flags & SHF_ALLOC ? section.sh_addr + section.sh_size : 0;
        *size = end > *size ? end : *size;
    }
    uint8_t *image = calloc(1, *size);
    device_require(image, "%s: it does not fit", path);
    for (uint32_t i = 0; i < header.e_shnum; i++) {
        Elf32_Shdr section = section_at(file, &header, i);
        if (section.sh_flags & SHF_ALLOC && section.sh_type != SHT_NOBITS) {
            read_at(file, section.sh_offset, image + section.sh_addr, section.sh_size);
        } else if (section.sh_type == SHT_REL && section_at(file, &header, section.sh_info).sh_flags & SHF_ALLOC) {
            relocate(file, section, image); /* it follows the section that it changes */
        }
    }
    fclose(file);
    return (device_handler *)((uintptr_t)image + header.e_entry);
}
#else
#include <dlfcn.h>

device_handler *player_load(const char *path, size_t *size)
{
    void *library = dlopen(path, RTLD_NOW), *symbol = library ? dlsym(library, "eventHandlerShim") : NULL;
    device_require(symbol, "%s", symbol ? "" : dlerror());
    device_handler *handler;
    memcpy(&handler, &symbol, sizeof handler);
    *size = 0;
    return handler;
}
#endif
