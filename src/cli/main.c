#include "gradfall/cli/commands.h"

int main(int argc, char **argv) {
    return gradfall_main(argc, argv);
}
