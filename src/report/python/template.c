#include "gradfall/report/python/template.h"

#include "gradfall/base/memory.h"

#include <stdlib.h>
#include <string.h>

static const char name_letters[] = "abcdefghijklmnopqrstuvwxyz_";

static Blank *find(Template *template, const char *name) {
    size_t length = strspn(name, name_letters);
    for (int i = 0; i < template->count; i++) {
        Blank *blank = &template->blanks[i];
        if (strlen(blank->name) == length && strncmp(blank->name, name, length) == 0)
            return blank;
    }
    return NULL;
}

static const char *text_of(Template *template, const char *name) {
    Blank *blank = find(template, name);
    if (blank && fflush(blank->stream) != 0)
        out_of_memory();
    return blank ? blank->text : "";
}

FILE *template_blank(Template *template, const char *name) {
    Blank *blank = find(template, name);
    if (blank)
        return blank->stream;
    if (template->count == MOST_BLANKS)
        abort();
    blank = &template->blanks[template->count++];
    blank->name = name;
    return blank->stream = string_stream(&blank->text, &blank->size);
}

void template_flag(Template *template, const char *name, bool on) {
    if (on)
        fputc('1', template_blank(template, name));
}

bool template_has(Template *template, const char *name) {
    return *text_of(template, name) != 0;
}

void template_add_once(Template *template, const char *name, const char *text) {
    size_t length = strlen(text);
    for (const char *at = text_of(template, name); *at; at++)
        if (strncmp(at, text, length) == 0)
            return;
    fputs(text, template_blank(template, name));
}

// A blank that has a line to itself brings its own line ends.
static void write_line(FILE *out, Template *template, const char *line) {
    for (const char *at = line; *at != '\n'; at++) {
        if (*at != '$') {
            fputc(*at, out);
            continue;
        }
        fputs(text_of(template, at + 1), out);
        at += strspn(at + 1, name_letters);
    }
    if (*line != '$')
        fputc('\n', out);
}

char *template_finish(Template *template) {
    char *script = NULL;
    size_t size = 0;
    FILE *out = string_stream(&script, &size);
    int hidden = 0; // how many open conditions there are, from the first that failed
    for (const char *line = (const char *)python_template; *line; line += strcspn(line, "\n") + 1) {
        if (strncmp(line, "#if ", 4) == 0) {
            bool negated = line[4] == '!';
            hidden += hidden > 0 || template_has(template, line + 4 + negated) == negated;
        } else if (strncmp(line, "#end", 4) == 0) {
            hidden -= hidden > 0;
        } else if (hidden == 0) {
            write_line(out, template, line);
        }
    }
    fclose(out);
    for (int i = 0; i < template->count; i++) {
        fclose(template->blanks[i].stream);
        free(template->blanks[i].text);
    }
    return script;
}

// Escapes every byte that is not plain ASCII, as the bytes of a path.
void write_python_string(FILE *out, const char *text) {
    bool ascii = true;
    for (const char *at = text; *at; at++)
        ascii &= (unsigned char)*at < 128;
    fputs(ascii ? "\"" : "os.fsdecode(b\"", out);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        fprintf(out, *at < ' ' || *at > '~' || *at == '"' || *at == '\\' ? "\\x%02x" : "%c", *at);
    fputs(ascii ? "\"" : "\")", out);
}
