#include "bot/site/api/push_sockets.hpp"

#include "bot/async/log.hpp"
#include "bot/site/api/incoming.hpp"

namespace bot24::site::api {
namespace {

using namespace std::chrono_literals;

constexpr auto time_to_acknowledge = 10s;
/// A replica with a client says so this often, and the others believe it for three such spans. So
/// its death needs no word.
constexpr auto announcement_interval = 2s;
constexpr auto announcement_topic = "push sockets";

std::string acknowledged_push(platforms::kit::JsonView frame) { return frame["ack"].id(); }

}  // namespace

PushSockets::PushSockets(service::Service& bot) : bot_(bot) {
  const auto hear = [this](auto /*sender*/, const auto& /*text*/) {
    const std::scoped_lock lock(mutex_);
    elsewhere_until_ = std::chrono::steady_clock::now() + 3 * announcement_interval;
  };
  bot.peers().listen(announcement_topic, {.on_news = hear, .on_change = [] {}});
}

awaitable<void> PushSockets::serve(std::shared_ptr<net::WebSocket> socket) {
  const auto client =
      std::make_shared<Client>(std::move(socket), acknowledged_push, Client::Silence::slow_peer);
  {
    const std::scoped_lock lock(mutex_);
    clients_.insert(clients_.begin(), client);
  }
  log::info("api: a plugin has connected for pushes");
  const auto executor = co_await boost::asio::this_coro::executor;
  async::spawn(executor, announce(client));
  for (bool open = true; open;) open = (co_await client->next_event()).has_value();
  const std::scoped_lock lock(mutex_);
  std::erase_if(clients_, [&](const auto& other) { return other.lock() == client; });
  log::info("api: a plugin has disconnected ({})", client->close_reason());
}

awaitable<void> PushSockets::announce(std::weak_ptr<Client> client) {
  // The second time is for what was held while the news was on its way.
  for (int releases = 2; !client.expired();) {
    bot_.peers().tell(announcement_topic, {});
    try {
      if (releases > 0) co_await bot_.release_held(platform_name);
      releases = std::max(releases - 1, 0);
    } catch (const std::runtime_error& failure) {
      bot_.note_fault(platform_name, failure.what());
    }
    co_await async::sleep_for(announcement_interval);
  }
}

std::vector<std::shared_ptr<PushSockets::Client>> PushSockets::clients() const {
  std::vector<std::shared_ptr<Client>> open;
  const std::scoped_lock lock(mutex_);
  for (const auto& client : clients_) {
    if (auto alive = client.lock()) open.push_back(std::move(alive));
  }
  return open;
}

bool PushSockets::has_client_here() const {
  const std::scoped_lock lock(mutex_);
  return !clients_.empty();
}

bool PushSockets::has_client_elsewhere() const {
  const std::scoped_lock lock(mutex_);
  return std::chrono::steady_clock::now() < elsewhere_until_;
}

awaitable<std::optional<service::Delivery>> PushSockets::send(const service::Push& push,
                                                              boost::json::object frame) {
  const auto open = clients();
  if (open.empty()) co_return std::nullopt;
  const auto& client = open[static_cast<std::size_t>(push.attempts) % open.size()];
  const auto result = co_await client->call(push.id, std::move(frame), time_to_acknowledge);
  if (result && !result->is_null()) co_return service::Delivery{};
  co_return service::Delivery{service::Delivery::Result::retry,
                              "the plugin did not acknowledge it"};
}

}  // namespace bot24::site::api
