/* The chain's stops. Droplets that meet each other or an end of the bottle do not bounce. */
#include "physics/contents/chain.h"

/* Gives each run of droplets that are out of order their mean, which conserves their momentum:
 * the "pool adjacent violators" method of isotonic regression. */
static void pool_neighbours(double value[CHAIN_DROPLETS], const bool closed[CHAIN_DROPLETS + 1])
{
    for (int last = 1; last < CHAIN_DROPLETS; last++) {
        int first = last;
        double sum = value[last];
        double mean = sum;
        while (first > 0 && closed[first] && value[first - 1] > mean) {
            first--;
            sum += value[first];
            mean = sum / (last - first + 1);
        }
        for (int j = first; j <= last; j++) {
            value[j] = mean;
        }
    }
}

void chain_obey_stops(double value[CHAIN_DROPLETS], const bool closed[CHAIN_DROPLETS + 1],
                      double top, double recoil)
{
    pool_neighbours(value, closed);

    /* A stop reaches every droplet that leans on it through its neighbours. */
    double low[CHAIN_DROPLETS];
    double high[CHAIN_DROPLETS];
    bool on_base = true;
    bool on_top = true;
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        on_base = on_base && closed[j];
        on_top = on_top && closed[CHAIN_DROPLETS - j];
        low[j] = on_base ? 0 : -(double)INFINITY;
        high[CHAIN_DROPLETS - 1 - j] = on_top ? top : (double)INFINITY;
    }

    /* The shell's recoil frees some droplets, at least one a round until none is left to free. */
    double shift = 0;
    for (int round = 0; round < CHAIN_DROPLETS; round++) {
        double excess = 0;
        int pushed = 0;
        for (int j = 0; j < CHAIN_DROPLETS; j++) {
            double allowed = clamp(value[j] - shift, low[j], high[j]);
            if (allowed != value[j] - shift) {
                excess += value[j] - allowed;
                pushed++;
            }
        }
        double before = shift;
        shift = recoil * excess / (1 + recoil * pushed);
        if (shift == before) {
            break;
        }
    }
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        value[j] = clamp(value[j], low[j] + shift, high[j] + shift);
    }
}

void chain_order_heights(double height[CHAIN_DROPLETS], double top, double recoil)
{
    bool closed[CHAIN_DROPLETS + 1];
    for (int j = 0; j <= CHAIN_DROPLETS; j++) {
        closed[j] = true;
    }
    chain_obey_stops(height, closed, top, recoil);
}
