#pragma once

#include <memory>
#include <string>

#include "bot/net/http.hpp"
#include "bot/net/stream.hpp"
#include "bot/net/websocket.hpp"

// The two ways to make a WebSocket. Each runs on a strand, which the socket then keeps for its own,
// and throws if the handshake fails. Internal to this folder.
namespace bot24::net {

awaitable<std::shared_ptr<WebSocket>> accept_socket(Stream stream, Headers request_headers,
                                                    SocketLimits limits);

awaitable<std::shared_ptr<WebSocket>> request_socket(Stream stream, std::string host,
                                                     std::string target, Headers headers,
                                                     SocketLimits limits);

}  // namespace bot24::net
