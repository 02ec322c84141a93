#include "gradfall/cli/program.h"

int main(int argc, char **argv) {
    return gradfall_main(argc, argv);
}
