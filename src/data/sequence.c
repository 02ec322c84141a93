#include "gradfall/data/sequence.h"

#include "gradfall/base/memory.h"
#include "gradfall/base/random.h"
#include "gradfall/data/input.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <zlib.h>

enum { RECALL_SYMBOLS = 4, UNICODE_CHARACTERS = 0x110000, MOST_TEXT_BYTES = MAX_ROWS, RARE = '?' };
enum { MOST_RECALL_SYMBOLS = 200000000 };

static const char story[] =
    "the miller had a message for the king, and the king lived ten hills away. so the miller told "
    "the baker, and the baker told the smith, and the smith told the shepherd on the first hill. "
    "the shepherd was tired, and he told only a quarter of it to the shepherd on the second hill. "
    "the second shepherd was tired too, and she told a quarter of that to the shepherd on the "
    "third hill. so the message went from hill to hill, and on every hill it grew smaller. when it "
    "came to the king there was nothing left but a breath. the king heard the breath, and he "
    "changed nothing, because he thought that all was well in the mill. "
    "the next year the miller had another message for the king. this time the miller asked every "
    "shepherd to shout. the first shepherd shouted it twice as loud, and the second shepherd "
    "shouted it twice as loud again. so the message went from hill to hill, and on every hill it "
    "grew louder. when it came to the king it was a storm. the king heard the storm, and he "
    "changed everything at once, and the mill was worse than before. "
    "in the third year the baker had a thought. let every shepherd tell the message just as loud "
    "as it was told, said the baker, no louder and no softer. and let there be a road round the "
    "hills, said the smith, so that the message can go past a shepherd who is asleep. so the "
    "message went from hill to hill, and on every hill it stayed the same. when it came to the "
    "king it was the message that the miller had sent. the king heard the message, and he changed "
    "a little, and the mill was a little better. then the miller sent another message, and the "
    "king changed a little more. and so it went from year to year, until the miller had nothing "
    "left to tell the king, and all was well in the mill.";

static Table *new_sequence_table(int rows, int length, int symbols) {
    Table *table = table_new();
    table->rows = rows;
    table->length = length;
    table->features = table->classes = symbols;
    table->targets = NEW(float, rows);
    table->class_names = NEW(char *, symbols);
    return table;
}

Table *recall_table(const DataSpec *spec, int64_t seed, int length, Error *error) {
    int rows = spec->samples ? spec->samples : DEFAULT_SAMPLES;
    if (rows > MOST_RECALL_SYMBOLS / length) {
        error_set(error, STATUS_BAD_USAGE,
                  "recall's limit is %s symbols, so at length %d samples can be %s at most",
                  format_count(MOST_RECALL_SYMBOLS).text, length,
                  format_count(MOST_RECALL_SYMBOLS / length).text);
        return NULL;
    }
    Table *table = new_sequence_table(rows, length, RECALL_SYMBOLS);
    table->row_step = length;
    table->symbols = NEW(uint16_t, rows * length);
    Random random = random_start(seed, STREAM_DATA, 0);
    for (int i = 0; i < rows * length; i++)
        table->symbols[i] = (uint16_t)(i % length ? random_below(&random, RECALL_SYMBOLS)
                                                  : i / length % RECALL_SYMBOLS);
    for (int row = 0; row < rows; row++)
        table->targets[row] = (float)(row % RECALL_SYMBOLS);
    for (int i = 0; i < RECALL_SYMBOLS; i++)
        table->class_names[i] = copy_string(label("%c", 'A' + i).text);
    return table;
}

// Line ends of any kind become '\n', and tabs spaces. Returns the count, or -1 if it is not UTF-8.
static int decode(uint32_t *characters, const char *text, Error *error) {
    int count = 0;
    int line = 1;
    for (text += strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; *text;) {
        const char *start = text;
        uint32_t character = text_next(&text);
        if (text == start + 1 && (unsigned char)*start >= 0x80) {
            error_set(error, STATUS_BAD_FILE, "line %d is not UTF-8; save the text as UTF-8", line);
            return -1;
        }
        if (*start == '\r' && *text == '\n')
            continue;
        characters[count] = *start == '\n' || *start == '\r' ? '\n'
                            : *start == '\t'                 ? ' '
                                                             : character;
        line += characters[count++] == '\n';
    }
    return count;
}

// Numbers the characters in order. Past the limit on classes, the rarest all become one.
static int number_characters(int *numbers, const uint32_t *characters, int count, int *folded) {
    for (int i = 0; i < count; i++)
        numbers[characters[i]]++;
    int least = 1;
    for (int kept = MAX_CLASSES + 1, all = 0; kept >= MAX_CLASSES; *folded = all - kept) {
        kept = 0;
        for (int c = 0; c < UNICODE_CHARACTERS; c++)
            kept += numbers[c] >= least;
        all = MAX(all, kept);
        least += kept >= MAX_CLASSES ? 1 + least / 4 : 0;
    }
    int symbols = 0;
    for (int c = 0; c < UNICODE_CHARACTERS; c++)
        numbers[c] = numbers[c] >= least || (c == RARE && *folded) ? symbols++ : -1;
    return symbols;
}

// Each character starts a row, so the rows overlap.
static Table *table_of(const uint32_t *characters, int count, const DataSpec *spec, int length) {
    int *numbers = NEW(int, UNICODE_CHARACTERS);
    int folded = 0;
    int symbols = number_characters(numbers, characters, count, &folded);
    Table *table = new_sequence_table(
        spec->samples ? MIN(spec->samples, count - length) : count - length, length, symbols);
    table->row_step = 1;
    table->is_text = true;
    table->symbols = NEW(uint16_t, count);
    for (int i = 0; i < count; i++)
        table->symbols[i] = (uint16_t)numbers[numbers[characters[i]] >= 0 ? characters[i] : RARE];
    for (int row = 0; row < table->rows; row++)
        table->targets[row] = table->symbols[row + length];
    for (int c = 0; c < UNICODE_CHARACTERS; c++)
        if (numbers[c] >= 0)
            table->class_names[numbers[c]] = copy_string(label("%lc", (wint_t)c).text);
    append(table->summary, sizeof table->summary, "%s characters of %d kinds",
           format_count(count).text, symbols);
    if (folded)
        append(table->summary, sizeof table->summary, "; the %d rarest were read as %c", folded,
               RARE);
    free(numbers);
    return table;
}

static Table *text_table(const char *text, const DataSpec *spec, int length, Error *error) {
    uint32_t *characters = NEW(uint32_t, strlen(text));
    int count = decode(characters, text, error);
    Table *table = count > length ? table_of(characters, count, spec, length) : NULL;
    if (!table && count >= 0)
        error_set(error, STATUS_BAD_FILE,
                  "it has %d characters, and length %d needs more than that", count, length);
    free(characters);
    return table;
}

Table *story_table(const DataSpec *spec, int length, Error *error) {
    Table *table = text_table(story, spec, length, error);
    if (table)
        table->summary[0] = '\0';
    return table;
}

Table *text_read(const DataSpec *spec, int length, Error *error) {
    char *text = input_read_text(spec->source, MOST_TEXT_BYTES, error);
    Table *table = text ? text_table(text, spec, length, error) : NULL;
    if (table)
        table->digest = (uint32_t)crc32_z(0, (const Bytef *)text, strlen(text));
    free(text);
    return table;
}
