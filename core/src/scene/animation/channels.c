// The table of channels.
#include "scene/animation/channels.h"

ettin_status ettin_channels_reserve(ettin_root *root, ettin_channel_table *table, uint32_t count) {
    const size_t highest = (size_t)table->live_count + count;
    ETTIN_TRY(ETTIN_RESERVE(root, table->channels, table->channel_capacity, highest + 1));
    ETTIN_TRY(ETTIN_RESERVE(root, table->records, table->record_capacity, highest + 1));
    return ettin_table_reserve(root, &table->by_property, highest);
}

void ettin_channels_release(ettin_root *root, ettin_channel_table *table) {
    ettin_free(root, table->channels);
    ettin_free(root, table->records);
    ettin_table_release(root, &table->by_property);
}

static bool drives(const ettin_channel_table *table, uint32_t channel, ettin_node node,
                   ettin_track_target target, uint32_t morph) {
    return !memcmp(&table->channels[channel].node, &node, sizeof node) &&
           table->records[channel].target == target && table->records[channel].morph == morph;
}

uint32_t ettin_channel_join(ettin_channel_table *table, ettin_node node, ettin_track_target target,
                            uint32_t morph, const float *rest) {
    const uint64_t hash = ettin_hash_mix(ettin_hash_bytes(&node, sizeof node), target + morph);
    uint32_t channel = ettin_table_first(&table->by_property, hash);
    while (channel && !drives(table, channel, node, target, morph))
        channel = ettin_table_next(&table->by_property, channel);
    if (!channel) {
        channel = table->first_free ? table->first_free : ++table->count;
        if (table->first_free) table->first_free = table->records[channel].next_free;
        table->channels[channel] = (ettin_channel){node};
        table->records[channel] = (ettin_channel_record){.target = target, .morph = morph};
        ettin_track_store(table->records[channel].rest, rest, target);
        ettin_table_add(&table->by_property, hash, channel);
        table->live_count++;
    }
    table->records[channel].track_count++;
    return channel;
}

void ettin_channel_leave(ettin_channel_table *table, uint32_t channel) {
    if (--table->records[channel].track_count) return;
    ettin_table_remove(&table->by_property, channel);
    table->channels[channel].node = (ettin_node){0};
    table->records[channel].next_free = table->first_free;
    table->first_free = channel;
    table->live_count--;
}
