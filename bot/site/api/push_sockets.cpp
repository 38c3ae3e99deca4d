#include "bot/site/api/push_sockets.hpp"

#include "bot/async/log.hpp"
#include "bot/async/number.hpp"
#include "bot/site/api/incoming.hpp"

namespace bot24::site::api {
namespace {

using namespace std::chrono_literals;

constexpr auto time_to_acknowledge = 10s;
/// A replica with a client says this often since when it has had it, and the others believe that
/// for three such spans. So its death needs no word.
constexpr auto announcement_interval = 2s;
constexpr auto announcement_topic = "push sockets";

std::string acknowledged_push(platforms::kit::JsonView frame) { return frame["ack"].id(); }

void displace(platforms::kit::RpcSocket& older) {
  constexpr std::string_view reason = "another client has connected for pushes";
  log::warn("api: closed a plugin's socket: {}", reason);
  older.close(net::CloseCode::policy, reason);
}

}  // namespace

PushSockets::PushSockets(service::Service& bot) : bot_(bot) {
  const auto hear = [this](auto /*sender*/, const std::string& since) {
    give_way(game::Instant{game::Duration{parse_number<std::int64_t>(since).value_or(0)}});
  };
  bot.peers().listen(announcement_topic, {.on_news = hear, .on_change = [] {}});
}

awaitable<void> PushSockets::serve(std::shared_ptr<net::WebSocket> socket) {
  const auto newest =
      std::make_shared<Client>(std::move(socket), acknowledged_push, Client::Silence::slow_peer);
  const game::Instant now = bot_.now();
  {
    const std::scoped_lock lock(mutex_);
    if (const auto older = std::exchange(client_, newest).lock()) displace(*older);
    connected_at_ = now;
  }
  log::info("api: a plugin has connected for pushes");
  const auto executor = co_await boost::asio::this_coro::executor;
  async::spawn(executor, announce(newest, now));
  for (bool open = true; open;) open = (co_await newest->next_event()).has_value();
  const std::scoped_lock lock(mutex_);
  if (client_.lock() == newest) client_.reset();
  log::info("api: a plugin has disconnected ({})", newest->close_reason());
}

void PushSockets::give_way(game::Instant newer_since) {
  const std::scoped_lock lock(mutex_);
  elsewhere_until_ = std::chrono::steady_clock::now() + 3 * announcement_interval;
  if (connected_at_ >= newer_since) return;
  if (const auto older = std::exchange(client_, {}).lock()) displace(*older);
}

awaitable<void> PushSockets::announce(std::weak_ptr<Client> announced, game::Instant since) {
  // The second time is for what was held while the news was on its way.
  for (int releases = 2; !announced.expired();) {
    bot_.peers().tell(announcement_topic, std::to_string(since.time_since_epoch().count()));
    try {
      if (releases > 0) co_await bot_.release_held(platform_name);
      releases = std::max(releases - 1, 0);
    } catch (const std::runtime_error& failure) {
      bot_.note_fault(platform_name, failure.what(), service::Remedy::read_log);
    }
    co_await async::sleep_for(announcement_interval);
  }
}

std::shared_ptr<PushSockets::Client> PushSockets::client() const {
  const std::scoped_lock lock(mutex_);
  return client_.lock();
}

bool PushSockets::has_client_here() const { return client() != nullptr; }

bool PushSockets::has_client_elsewhere() const {
  const std::scoped_lock lock(mutex_);
  return std::chrono::steady_clock::now() < elsewhere_until_;
}

awaitable<std::optional<service::Delivery>> PushSockets::send(const service::Push& push,
                                                              boost::json::object frame) {
  const auto plugin = client();
  if (!plugin) co_return std::nullopt;
  const auto result = co_await plugin->call(push.id, std::move(frame), time_to_acknowledge);
  if (result && !result->is_null()) co_return service::Delivery{};
  co_return service::Delivery{service::Delivery::Result::retry,
                              "the plugin did not acknowledge it"};
}

}  // namespace bot24::site::api
