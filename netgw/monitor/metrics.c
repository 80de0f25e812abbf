#include "netgw/monitor/metrics.h"

#include <ctype.h>
#include <string.h>

#include "base/clock.h"
#include "netgw/connections/regions.h"
#include "schema/codec.h"

#define OURS "tickfield_gateway_"

typedef struct {
    const char *name, *help; // `help` is read only in the first sample of a name
    double value;
    const char *label, *label_value;
} metric_sample_t;

// The samples of one name, which must come together though several regions have them.
typedef struct {
    const char *name;
    buffer_t text;
} metric_family_t;

typedef struct {
    VECTOR(metric_family_t) families;
    const char *region; // for the samples being written, or NULL
    arena_t arena;
} metrics_text_t;

static void write_escaped(buffer_t *text, const char *value, const char *special)
{
    for (; *value; value++) {
        if (strchr(special, *value))
            vector_push(text, '\\');
        vector_push(text, *value == '\n' ? 'n' : (uint8_t)*value);
    }
}

static buffer_t *find_family(metrics_text_t *metrics, metric_sample_t sample)
{
    vector_each (family, &metrics->families)
        if (strcmp(family->name, sample.name) == 0)
            return &family->text;
    vector_push(&metrics->families, (metric_family_t){.name = sample.name});
    buffer_t *text = &metrics->families.items[metrics->families.count - 1].text;
    const char *suffix = strrchr(sample.name, '_');
    buffer_format(text, "# HELP %s ", sample.name);
    write_escaped(text, *sample.help ? sample.help : "A figure of the model's.", "\\\n");
    buffer_format(text, "\n# TYPE %s %s\n", sample.name,
                  suffix && strcmp(suffix, "_total") == 0 ? "counter" : "gauge");
    return text;
}

static void write_label(buffer_t *text, char before, const char *label, const char *value)
{
    buffer_format(text, "%c%s=\"", before, label);
    write_escaped(text, value, "\\\"\n");
    buffer_format(text, "\"");
}

static void write_sample(metrics_text_t *metrics, metric_sample_t sample)
{
    buffer_t *text = find_family(metrics, sample);
    bool has_label = sample.label && *sample.label;
    buffer_format(text, "%s", sample.name);
    if (has_label)
        write_label(text, '{', sample.label, sample.label_value);
    if (metrics->region)
        write_label(text, has_label ? ',' : '{', "region", metrics->region);
    buffer_format(text, "%s %.15g\n", has_label || metrics->region ? "}" : "", sample.value);
}

static void write_model(metrics_text_t *metrics, bytes_t packed)
{
    const Tf__Downlink *downlink =
        codec_unpack(&tf__downlink__descriptor, packed, &metrics->arena, SIZE_MAX);
    for (size_t i = 0; i < downlink->n_samples; i++) {
        const Tf__Sample *sample = downlink->samples[i];
        write_sample(metrics, (metric_sample_t){sample->name, sample->help, sample->value,
                                                sample->label, sample->label_value});
    }
}

static void write_region(metrics_text_t *metrics, const region_t *region)
{
    link_figures_t link = link_figures(region->link);
    const metric_sample_t samples[] = {
        {OURS "model_up", "1 while the gateway hears the model.", .value = !region->trouble},
        {OURS "links_total", "Links begun with the model.", .value = link.renewals},
        {OURS "model_clients", "Clients that are in the model's region, or wait for it.",
         .value = region->connections.count},
        {OURS "queue_bytes", "", link.backlog, "queue", "to_model"},
        {OURS "queue_bytes", "", link.depth, "queue", "from_model"},
    };
    metrics->region = regions_are_several(region->gateway) ? region->name : NULL;
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        write_sample(metrics, samples[i]);
    // Old counters would pass for a healthy model's.
    if (!region->trouble)
        write_model(metrics, buffer_bytes(&region->samples));
}

static void write_refusals(metrics_text_t *metrics, const gateway_counters_t *counters)
{
    const ProtobufCEnumDescriptor *causes = &tf__refusal__cause__descriptor;
    for (unsigned i = 0; i < causes->n_values; i++) {
        char cause[32] = "";
        for (size_t k = 0; causes->values[i].name[k]; k++)
            cause[k] = (char)tolower(causes->values[i].name[k]);
        write_sample(metrics,
                     (metric_sample_t){OURS "refusals_total", "Connections ended by a Refusal.",
                                       (double)counters->refusals[causes->values[i].value], "cause",
                                       cause});
    }
}

void metrics_write(const gateway_t *gateway, buffer_t *text)
{
    const gateway_counters_t *counters = &gateway->counters;
    ws_pool_t *pool = gateway->web_door.pool;
    web_figures_t web = gateway->web ? web_figures(gateway->web) : (web_figures_t){0};
    size_t behind = 0;
    vector_each (connection, &gateway->connections)
        behind += (*connection)->behind_since != 0;
    const metric_sample_t samples[] = {
        {OURS "clients", "Clients connected.", gateway->web_door.connections.count, "door",
         "websocket"},
        {OURS "clients", "", gateway->local_door.connections.count, "door", "local"},
        {OURS "clients_behind", "Clients that read too slowly to be sent the world.",
         .value = behind},
        {OURS "connections_total", "Clients' connections taken.", .value = counters->connections},
        {OURS "sockets", "Sockets open on the game's port, the page's included.",
         .value = web.sockets},
        {OURS "shunned_total", "Sockets closed without a word.", .value = web.shunned},
        {OURS "http_requests_total", "Requests for the page, and upgrades that were refused.",
         web.http_answered, "result", "answered"},
        {OURS "http_requests_total", "", web.http_refused, "result", "refused"},
        {OURS "resyncs_total", "Times that a client caught up after falling behind.",
         .value = counters->resyncs},
        {OURS "crossings_total", "Times that a player was followed to another region.",
         .value = counters->crossings},
        {OURS "crossing_seconds_total", "Time from their Redirects to their Welcomes.",
         .value = (double)counters->crossing_time / SECOND},
        {OURS "commands_total", "Players' Commands passed to the model.",
         .value = counters->commands},
        {OURS "chat_refused_total", "Lines of chat over the rate of --chat.",
         .value = counters->chat_refused},
        {OURS "frames_total", "Frames from and to clients.", counters->frames_in, "direction",
         "in"},
        {OURS "frames_total", "", counters->frames_out, "direction", "out"},
        {OURS "bytes_total", "Bytes of those frames, without WebSocket's and TLS's own.",
         counters->bytes_in, "direction", "in"},
        {OURS "bytes_total", "", counters->bytes_out, "direction", "out"},
        {OURS "queue_bytes", "Bytes that wait between threads, or to be written.",
         pool ? ws_pool_backlog(pool) : 0, "queue", "to_websocket"},
        {OURS "queue_bytes", "", pool ? ws_pool_depth(pool) : 0, "queue", "from_websocket"},
        {OURS "queue_bytes", "", pump_depth(gateway->local_door.pump), "queue", "from_local"},
        {OURS "asset_cache_bytes", "Bytes of art and maps in the cache.",
         .value = gateway->assets.cached_size},
        {OURS "cpu_seconds_total", "Processor time used.", .value = (double)clock_cpu() / SECOND},
    };
    metrics_text_t metrics = {0};
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        write_sample(&metrics, samples[i]);
    write_refusals(&metrics, counters);
    vector_each (region, &gateway->regions)
        write_region(&metrics, *region);
    vector_each (family, &metrics.families) {
        buffer_append(text, family->text.items, family->text.count);
        vector_free(&family->text);
    }
    vector_free(&metrics.families);
    arena_free(&metrics.arena);
}
