#include "gradfall/report/export_kinds.h"

const ExportKind export_table[] = {
    {{"pytorch", ".py", "a PyTorch script for the same network and training"},
     write_pytorch,
     .prepare = prepare_pytorch},
    {{"svg", ".svg", "the view, as a drawing for slides"}, .format = PRINT_SVG},
    {{"png", ".png", "the view, as an image"}, .format = PRINT_PNG},
    {{"pdf", ".pdf", "the view, as a page for print"}, .format = PRINT_PDF},
    {{"csv", ".csv", "the history of the loss and the gradients"}, .write = write_history_csv},
    {{"data", "-data.csv", "the rows, split and scaled as the network gets them"},
     .write = write_data_csv},
};

const Choice *export_choice(int index) {
    return index < COUNT(export_table) ? &export_table[index].choice : NULL;
}
