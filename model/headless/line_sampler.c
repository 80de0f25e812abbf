#include "model/headless/line_sampler.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

#include "base/clock.h"
#include "base/map.h"

struct line_sampler {
    const script_t *script;
    pthread_t thread;
    atomic_bool should_stop;
    map_t counts; // by position
    uint64_t total;
};

static void *take_samples(void *context)
{
    line_sampler_t *sampler = context;
    for (; !sampler->should_stop; sampler->total++) {
        nanosleep(&(struct timespec){.tv_nsec = MILLISECOND}, NULL);
        uint32_t position = script_position(sampler->script);
        if (position)
            map_put(&sampler->counts, position, map_get(&sampler->counts, position) + 1);
    }
    return NULL;
}

line_sampler_t *line_sampler_start(const script_t *script)
{
    line_sampler_t *sampler = memory_new(1, sizeof *sampler);
    sampler->script = script;
    if (pthread_create(&sampler->thread, NULL, take_samples, sampler) != 0)
        memory_exhausted();
    return sampler;
}

static int busiest_first(const void *left, const void *right)
{
    const line_share_t *a = left, *b = right;
    if (a->share != b->share)
        return COMPARE(b->share, a->share);
    int by_file = strcmp(a->line.file, b->line.file);
    return by_file ? by_file : COMPARE(a->line.number, b->line.number);
}

line_shares_t line_sampler_stop(line_sampler_t **sampler_address)
{
    line_sampler_t *sampler = *sampler_address;
    sampler->should_stop = true;
    pthread_join(sampler->thread, NULL);
    line_shares_t shares = {0};
    for (map_entry_t *entry = NULL; (entry = map_next(&sampler->counts, entry));)
        vector_push(&shares, (line_share_t){script_line_at(sampler->script, (uint32_t)entry->key),
                                            (double)entry->value / (double)sampler->total});
    vector_sort(&shares, busiest_first);
    map_free(&sampler->counts);
    free(sampler);
    *sampler_address = NULL;
    return shares;
}
