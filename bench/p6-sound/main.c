#include "blitsmith.h"

void main(void)
{
    bs_tune(BS_TUNE_MARCH);
}
