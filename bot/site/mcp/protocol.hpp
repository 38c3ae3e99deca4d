#pragma once

#include "bot/net/http.hpp"
#include "bot/site/mcp/tools.hpp"

/// The Model Context Protocol, from before and after its revision 2026-07-28. It keeps no state.
namespace bot24::site::mcp {

inline constexpr std::size_t max_message_bytes = std::size_t{64} * 1024;

/// The response to one JSON-RPC message, with the status that HTTP gives it. A notification's has
/// no body. `headers` is null where the transport has none. It may take a long search.
net::Response respond_to(std::string_view message, const net::Headers* headers, const Tools& tools);

/// For a request that is turned away unread.
net::Response refusal(int status, std::string_view cause);

}  // namespace bot24::site::mcp
