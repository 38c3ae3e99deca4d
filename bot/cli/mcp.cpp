#include <iostream>

#include "bot/cli/hands.hpp"
#include "bot/cli/lines.hpp"
#include "bot/site/mcp/protocol.hpp"

namespace bot24::cli {

int serve_mcp() {
  std::ios::sync_with_stdio(false);
  const site::mcp::Tools tools(built_in_reader());
  while (const auto line = read_line(site::mcp::max_message_bytes)) {
    if (is_blank(*line)) continue;
    const auto response = site::mcp::respond_to(*line, nullptr, tools);
    if (!response.body.empty()) std::cout << response.body << '\n' << std::flush;
  }
  return exit_ok;
}

}  // namespace bot24::cli
