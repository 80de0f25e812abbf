#include "netgw/connections/rates.h"

#include <sodium.h>
#include <string.h>

#include "base/mix.h"
#include "netgw/config/limits.h"

void rates_init(gateway_t *gateway)
{
    const gateway_settings_t *settings = gateway->settings;
    gateway->rates = (gateway_rates_t){
        .names = limiter_make(settings->new_names, LIMIT_NAME_SECONDS),
        .passwords = limiter_make(settings->wrong_passwords, LIMIT_PASSWORD_SECONDS),
        .chat = limiter_make(settings->chat_lines, LIMIT_CHAT_SECONDS),
    };
    randombytes_buf(&gateway->rates.salt, sizeof gateway->rates.salt);
}

void rates_free(gateway_t *gateway)
{
    limiter_free(&gateway->rates.names);
    limiter_free(&gateway->rates.passwords);
    limiter_free(&gateway->rates.chat);
    map_free(&gateway->rates.welcomed);
}

static uint64_t key_of(const gateway_t *gateway, const void *bytes, size_t size)
{
    uint64_t key = gateway->rates.salt;
    for (size_t i = 0; i < size; i++)
        key = mix_in(key, ((const uint8_t *)bytes)[i]);
    return key;
}

static uint64_t secret_key(const gateway_t *gateway, const connection_t *connection)
{
    return key_of(gateway, connection->secret_hash, sizeof connection->secret_hash);
}

static bucket_t *address_bucket(gateway_t *gateway, limiter_t *limiter,
                                const connection_t *connection)
{
    return limiter_bucket(limiter, limiter_address_key(gateway->rates.salt, &connection->address),
                          gateway->now);
}

static bool is_exempt(const connection_t *connection, bool limits_loopback)
{
    return door_is_local(connection->door) ||
           (!limits_loopback && ip_is_loopback(&connection->address));
}

bool rates_allow_password(gateway_t *gateway, const connection_t *connection)
{
    bucket_t *bucket = address_bucket(gateway, &gateway->rates.passwords, connection);
    return bucket_level(bucket, gateway->now) >= 1 ||
           map_get(&gateway->rates.welcomed, secret_key(gateway, connection));
}

void rates_count_wrong_password(gateway_t *gateway, const connection_t *connection)
{
    bucket_take(address_bucket(gateway, &gateway->rates.passwords, connection), 1, gateway->now);
}

bool rates_reserve_name(gateway_t *gateway, connection_t *connection)
{
    if (connection->reserves_name || connection->welcomes || connection->wants_to_spectate ||
        is_exempt(connection, gateway->settings->limits_loopback_names))
        return true;
    connection->reserves_name =
        bucket_take(address_bucket(gateway, &gateway->rates.names, connection), 1, gateway->now);
    return connection->reserves_name;
}

void rates_take_reply(gateway_t *gateway, connection_t *connection, const Tf__Reply *reply)
{
    const Tf__Welcome *welcome = reply->welcome;
    if (!welcome && !reply->refusal && !reply->redirect)
        return;
    if (connection->reserves_name && !reply->new_name)
        bucket_give(address_bucket(gateway, &gateway->rates.names, connection), 1);
    connection->reserves_name = false;
    if (!welcome || welcome->spectator)
        return;
    // By the name as first registered, which no other spelling or connection changes.
    connection->player_key = key_of(gateway, welcome->name, strlen(welcome->name));
    if (gateway->password && !door_is_local(connection->door) &&
        gateway->rates.welcomed.count < LIMIT_WELCOMED_SECRETS)
        map_put(&gateway->rates.welcomed, secret_key(gateway, connection), true);
}

bool rates_take_chat(gateway_t *gateway, const connection_t *connection)
{
    return connection->spectator || // whose chat the model refuses
           is_exempt(connection, gateway->settings->limits_loopback_chat) ||
           bucket_take(limiter_bucket(&gateway->rates.chat, connection->player_key, gateway->now),
                       1, gateway->now);
}
