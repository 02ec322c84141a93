#include "gradfall/ui/graphics/encode.h"

#include "gradfall/base/memory.h"

#include <sixel.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { KITTY_CHUNK = 3072 }; // 4096 in base 64, which is the most allowed

static void write_base64(FILE *out, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            putc_unlocked(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=', out);
    }
}

static uint8_t *put_rgb(uint8_t *bytes, uint32_t rgb) {
    *bytes++ = (uint8_t)(rgb >> 16);
    *bytes++ = (uint8_t)(rgb >> 8);
    *bytes++ = (uint8_t)rgb;
    return bytes;
}

void kitty_write(FILE *out, Bitmap bitmap, int id, int columns) {
    uint8_t *plain = NEW(uint8_t, 3 * bitmap.width * bitmap.height);
    uint8_t *end = plain;
    for (int y = 0; y < bitmap.height; y++)
        for (int x = 0; x < bitmap.width; x++)
            end = put_rgb(end, bitmap.pixels[y * bitmap.stride + x]);
    uLongf size = compressBound((uLong)(end - plain));
    uint8_t *packed = NEW(uint8_t, size);
    if (compress2(packed, &size, plain, (uLong)(end - plain), Z_BEST_SPEED) != Z_OK)
        out_of_memory();
    for (size_t at = 0; at < size; at += KITTY_CHUNK) {
        fputs("\033_G", out);
        if (at == 0)
            fprintf(out, "a=T,f=24,o=z,s=%d,v=%d,c=%d,r=1,i=%d,p=1,C=1,", bitmap.width,
                    bitmap.height, columns, id);
        fprintf(out, "q=2,m=%d;", at + KITTY_CHUNK < size);
        write_base64(out, packed + at, MIN(size - at, KITTY_CHUNK));
        fputs("\033\\", out);
    }
    free(plain);
    free(packed);
}

void kitty_remove(FILE *out, int id) {
    fprintf(out, "\033_Ga=d,d=I,i=%d,q=2\033\\", id);
}

// With only the colours that it uses, since each costs time and bytes. Number 0 is clear.
typedef struct {
    uint8_t *pixels;
    int width, height;
    uint8_t colours[3 * (SIXEL_COLOURS + 1)];
    int count;
} Indexed;

// `margin` clear columns come first.
static Indexed index_colours(Bitmap bitmap, int margin, SixelPalette *palette) {
    int width = margin + bitmap.width;
    Indexed indexed = {NEW(uint8_t, width * bitmap.height), width, bitmap.height, .count = 1};
    uint8_t numbers[SIXEL_COLOURS] = {0};
    uint32_t last = 0;
    uint8_t number = 0;
    for (int y = 0; y < bitmap.height; y++) {
        for (int x = 0; x < bitmap.width; x++) {
            uint32_t pixel = bitmap.pixels[y * bitmap.stride + x];
            if (pixel != last && pixel != 0) {
                uint8_t nearest = sixel_palette_nearest(palette, pixel & 0xffffff);
                if (numbers[nearest] == 0) {
                    put_rgb(indexed.colours + 3 * (size_t)indexed.count, palette->colours[nearest]);
                    numbers[nearest] = (uint8_t)indexed.count++;
                }
                number = numbers[nearest];
                last = pixel;
            }
            indexed.pixels[y * width + margin + x] = pixel == 0 ? 0 : number;
        }
    }
    return indexed;
}

static int collect(char *bytes, int size, void *stream) {
    return (int)fwrite(bytes, 1, (size_t)size, stream);
}

static char *encode_sixel(Indexed *indexed) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = string_stream(&text, &size);
    sixel_output_t *output = NULL;
    sixel_dither_t *colours = NULL;
    // libsixel takes two colours, one of them clear, for a monochrome image with no palette.
    if (SIXEL_FAILED(sixel_output_new(&output, collect, stream, NULL)) ||
        SIXEL_FAILED(sixel_dither_new(&colours, MAX(indexed->count, 3), NULL)))
        out_of_memory();
    sixel_dither_set_palette(colours, indexed->colours);
    sixel_dither_set_pixelformat(colours, SIXEL_PIXELFORMAT_PAL8);
    sixel_dither_set_transparent(colours, 0);
    if (SIXEL_FAILED(
            sixel_encode(indexed->pixels, indexed->width, indexed->height, 1, colours, output)))
        out_of_memory();
    sixel_dither_unref(colours);
    sixel_output_unref(output);
    fclose(stream);
    return text;
}

// libsixel 1.10.3 does. A clear pixel that is kept comes out as '?'.
static bool drops_first_column(void) {
    char *text = encode_sixel(&(Indexed){(uint8_t[]){0, 1}, .width = 2, .height = 1, .count = 2});
    bool drops = strchr(text, '?') == NULL;
    free(text);
    return drops;
}

void sixel_write(FILE *out, Bitmap bitmap, SixelPalette *palette) {
    Indexed indexed = index_colours(bitmap, drops_first_column(), palette);
    char *text = encode_sixel(&indexed);
    // libsixel's own header would have the terminal fill the clear pixels in.
    fprintf(out, "\033P0;1q\"1;1;%d;%d%s", bitmap.width, bitmap.height, strchr(text, '#'));
    free(text);
    free(indexed.pixels);
}
