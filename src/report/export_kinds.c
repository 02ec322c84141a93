#include "gradfall/report/export_kinds.h"

const ExportKind export_table[] = {
    {{"pytorch", ".py", "a PyTorch script for the same network and training"},
     write_pytorch,
     prepare_pytorch},
    {{"svg", ".svg", "the view, as a picture for slides"}, NULL, NULL},
    {{"csv", ".csv", "the history of the loss and the gradients"}, write_history_csv, NULL},
    {{"data", "-data.csv", "the rows, split and scaled as the network gets them"},
     write_data_csv,
     NULL},
};

const Choice *export_choice(int index) {
    return index < COUNT(export_table) ? &export_table[index].choice : NULL;
}
