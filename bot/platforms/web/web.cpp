#include "bot/platforms/web/web.hpp"

#include "bot/net/crypto.hpp"
#include "bot/platforms/web/page.hpp"
#include "bot/platforms/web/room_socket.hpp"
#include "bot/platforms/web/solo_routes.hpp"

namespace bot24::platforms::web {
namespace {

constexpr std::size_t room_id_bytes = 16;

struct Limits {
  std::size_t rooms = 0;
  std::int64_t rooms_per_day = 0;
  std::chrono::minutes room_idle{};
  Seats::Limits sockets;
};

class Web final : public Platform {
 public:
  explicit Web(Limits limits) : limits_(limits) {}

  std::string name() const override { return platform_name; }

  void start(const Host& host) override {
    Gate& gate = gate_.emplace(host.bot, host.url);
    Lobby& lobby = lobby_.emplace(host.executor, host.bot, limits_.sockets);
    Rations& rations =
        rations_.emplace(host.rationing, limits_.rooms_per_day, host.bot.catalogues());
    add_page_routes(host.router, host.bot.catalogues(), host.url, rations.files);
    add_solo_routes(host.router, host.bot, gate, rations);
    add_room_socket(host.router, host.bot, gate, rations, lobby);
    host.bot.add_sender(platform_name, lobby);
    host.bot.host_rooms(
        {.platform = platform_name,
         .link_prefix = host.url + "/?room=",
         .max_rooms = limits_.rooms,
         .idle_lifetime = limits_.room_idle,
         .may_make = [&rations](const std::string& maker) { return rations.rooms.allows(maker); },
         .new_id = [] { return net::random_hex(room_id_bytes); },
         .on_expired = [&lobby](const std::string& id) { lobby.close(id); }});
  }

 private:
  const Limits limits_;
  std::optional<Gate> gate_;
  std::optional<Rations> rations_;
  std::optional<Lobby> lobby_;
};

}  // namespace

std::unique_ptr<Platform> configure(service::Config& config) {
  const auto count = [&](const std::string& key, std::int64_t fallback, std::int64_t most) {
    return static_cast<std::size_t>(config.number(key, fallback, 1, most));
  };
  const Limits limits{
      .rooms = count("web.max_rooms", 10'000, 1'000'000),
      .rooms_per_day = config.number("web.rooms_per_day", 50, 1, 1'000'000),
      .room_idle = std::chrono::minutes{config.number("web.room_idle_minutes", 1440, 1, 525'600)},
      .sockets = {.overall = count("web.max_sockets", 5'000, 1'000'000),
                  .per_room = count("web.max_sockets_per_room", 50, 500)}};
  if (!config.flag("web.enabled", true)) return nullptr;
  return std::make_unique<Web>(limits);
}

}  // namespace bot24::platforms::web
