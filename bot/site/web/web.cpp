#include "bot/site/site.hpp"
#include "bot/site/web/routes.hpp"

namespace bot24::site::web {
namespace {

struct RoomLimits {
  std::size_t rooms = 0;
  std::int64_t rooms_per_day = 0;
  std::chrono::minutes room_idle{};
  Seats::Limits sockets;
};

class Web final : public platforms::Platform {
 public:
  explicit Web(RoomLimits limits) : limits_(limits) {}

  std::string name() const override { return platform_name; }

  void start(const platforms::Host& host) override {
    Site& site = site_.emplace(host, limits_.sockets);
    add_page_routes(host.router, site);
    add_worksheet_route(host.router, site);
    add_solo_routes(host.router, site);
    add_solve_routes(host.router, site);
    add_room_routes(host.router, site);
    add_room_socket(host.router, site);
    host.bot.add_sender(platform_name, site.lobby);
    host.bot.host_rooms(
        {.platform = platform_name,
         .public_url = host.public_url,
         .max_rooms = limits_.rooms,
         .seats_per_room = limits_.sockets.per_room,
         .per_day = host.rationing.requests_per_minute == 0 ? 0 : limits_.rooms_per_day,
         .idle_lifetime = limits_.room_idle});
  }

 private:
  const RoomLimits limits_;
  std::optional<Site> site_;
};

}  // namespace

awaitable<net::Response> answer_page(awaitable<net::Response> route) {
  net::Response response;
  try {
    response = co_await std::move(route);
  } catch (const std::invalid_argument& fault) {
    response = net::error_response(400, fault.what());
  } catch (const std::runtime_error&) {
    response = ask_to_retry();
  }
  response.headers.add("Cache-Control", "no-store");
  co_return response;
}

void add_call(net::Router& router, Site& site, const std::string& method, const std::string& path,
              std::function<awaitable<net::Response>(Site&, const net::Request&)> route) {
  router.add(
      method, path,
      [&site, answer = std::move(route)](const net::Request& request) {
        return answer_page(answer(site, request));
      },
      [&site](const net::Request& head) {
        auto refusal = site.moves.refuse(head);
        return refusal || head.method != "POST" ? refusal : site.auth.refuse_origin(head);
      });
}

std::unique_ptr<platforms::Platform> configure(service::Config& config) {
  const auto count = [&](const std::string& key, std::int64_t fallback, std::int64_t most) {
    return static_cast<std::size_t>(config.number(key, fallback, 1, most));
  };
  const RoomLimits limits{
      .rooms = count("web.max_rooms", 10'000, 1'000'000),
      .rooms_per_day = config.number("web.rooms_per_day", 50, 1, 1'000'000),
      .room_idle = std::chrono::minutes{config.number("web.room_idle_minutes", 1440, 1, 525'600)},
      .sockets = {.overall = count("web.max_sockets", 5'000, 1'000'000),
                  .per_room = count("web.max_sockets_per_room", 200, 500)}};
  if (!config.flag("web.enabled", true)) return nullptr;
  return std::make_unique<Web>(limits);
}

}  // namespace bot24::site::web
