#pragma once

#include <regex>

#include "tests/support/wire.hpp"

namespace bot24::test {

/// Passes connections on to PostgreSQL, but gives each a made-up backend id, as PgBouncer does.
class Pooler {
 public:
  explicit Pooler(std::string url) : url_(std::move(url)) {}

  std::string url() const {
    return std::regex_replace(url_, address_, server_.address()) + "&sslmode=disable";
  }

 private:
  void relay(Wire& client) const {
    std::smatch address;
    std::regex_search(url_, address, address_);
    Wire postgres(address.str());
    const std::jthread requests([&] {
      for (auto bytes = client.read_some(); !bytes.empty(); bytes = client.read_some()) {
        postgres.write(bytes);
      }
      postgres.hang_up();
    });
    const std::string_view backend_key_data("K\0\0\0\x0c", 5);
    for (auto bytes = postgres.read_some(); !bytes.empty(); bytes = postgres.read_some()) {
      const auto at = bytes.find(backend_key_data);
      if (at != std::string::npos) bytes.replace(at + backend_key_data.size(), 4, "fake");
      client.write(bytes);
    }
    client.hang_up();
  }

  const std::string url_;
  const std::regex address_{R"(127\.0\.0\.1:\d+)"};
  WireServer server_{[this](Wire& client) { relay(client); }};
};

}  // namespace bot24::test
