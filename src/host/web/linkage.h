/* Marks the functions that cross between WebAssembly and the page. */
#ifndef KEEL_HOST_WEB_LINKAGE_H
#define KEEL_HOST_WEB_LINKAGE_H

#ifdef __wasm__
#define KEEL_WEB_IMPORT(name) __attribute__((import_module("page"), import_name(#name)))
#define KEEL_WEB_EXPORT(name) __attribute__((export_name(#name)))
#else
#define KEEL_WEB_IMPORT(name)
#define KEEL_WEB_EXPORT(name)
#endif

#endif
