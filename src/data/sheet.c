#include "gradfall/data/sheet.h"

Label sheet_column_name(const Sheet *sheet, int column) {
    const char *name = sheet->layout.columns[column].name;
    return name && *name ? label("'%.30s'", name) : label("%d", column + 1);
}

bool sheet_names_rows(const Sheet *sheet, int column) {
    int levels = sheet_level_count(sheet, column);
    int filled = sheet->rows - sheet->columns[column].missing;
    return (levels > 12 && levels > 0.7 * filled) || (levels > 4 && levels >= filled);
}

int sheet_level_count(const Sheet *sheet, int column) {
    return (int)json_object_size(sheet->columns[column].levels);
}

int sheet_feature_count(const Sheet *sheet, int column) {
    ColumnKind kind = sheet->layout.columns[column].kind;
    if (column == sheet->target || sheet->columns[column].fate != USED ||
        sheet->columns[column].missing == sheet->rows)
        return 0;
    if (kind != COLUMN_TEXT)
        return 1;
    return sheet->columns[column].names ? sheet->columns[column].values
                                        : sheet_level_count(sheet, column);
}
