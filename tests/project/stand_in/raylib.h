/* As much of raylib's API as docs/raylib.md uses, so that the listing's calls of Keel are compiled. */
#ifndef KEEL_TEST_RAYLIB_H
#define KEEL_TEST_RAYLIB_H

#include <stdbool.h>

typedef struct {
    float x, y;
} Vector2;

typedef struct {
    unsigned char r, g, b, a;
} Color;

typedef struct {
    void *data;
    int width, height, mipmaps, format;
} Image;

typedef struct {
    unsigned id;
} Texture2D;

enum { KEY_LEFT, KEY_RIGHT, KEY_UP, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8 };
extern const Color WHITE, ORANGE;
extern const float RAD2DEG;

void InitWindow(int width, int height, const char *title);
void CloseWindow(void);
bool WindowShouldClose(void);
void SetTargetFPS(int rate);
float GetFrameTime(void);
bool IsKeyDown(int key);

Color GetColor(unsigned rgba);
Texture2D LoadTextureFromImage(Image image);
void UpdateTexture(Texture2D texture, const void *pixels);

void BeginDrawing(void);
void EndDrawing(void);
void DrawTexture(Texture2D texture, int x, int y, Color tint);
void DrawLineV(Vector2 from, Vector2 to, Color color);
void DrawCircleLinesV(Vector2 center, float radius, Color color);
void DrawPoly(Vector2 center, int sides, float radius, float degrees, Color color);

#endif
