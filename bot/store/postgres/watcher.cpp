#include "bot/store/postgres/watcher.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <array>

#include "bot/async/log.hpp"
#include "bot/store/postgres/schema.hpp"

namespace bot24::store::postgres {
namespace {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

constexpr auto beat_interval = 1s;
constexpr auto reconnect_interval = 250ms;
constexpr auto watcher_patience = 3s;
constexpr std::size_t max_untold = 65'536;

}  // namespace

Watcher::Bell::Bell() : descriptor_(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  if (descriptor_ < 0) throw Failure("there are too many open files");
}

Watcher::Bell::~Bell() { ::close(descriptor_); }

void Watcher::Bell::ring() const { ::eventfd_write(descriptor_, 1); }

void Watcher::Bell::wait(int socket, steady_clock::time_point until) const {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(until - steady_clock::now());
  std::array<pollfd, 2> watched{{{descriptor_, POLLIN}, {socket, POLLIN}}};
  ::poll(watched.data(), watched.size(), static_cast<int>(std::max(left, 0ms).count()));
  eventfd_t rings = 0;
  ::eventfd_read(descriptor_, &rings);
}

Watcher::Watcher(std::string url) : url_(std::move(url)) {
  connect();
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void Watcher::want(const std::string& lease, bool wanted) {
  if (!leases_.want(lease, wanted)) return;
  wants_changed_ = true;
  bell_.ring();
}

void Watcher::tell(const std::string& topic, std::string text) {
  News news{topic, std::move(text)};
  const std::scoped_lock lock(mutex_);
  // So many pile up only while the connection is lost, and all catch up after that.
  if (untold_.size() >= max_untold || (!untold_.empty() && untold_.back() == news)) return;
  untold_.push_back(std::move(news));
  if (untold_.size() == 1) bell_.ring();
}

void Watcher::listen(const std::string& topic, Listener listener) {
  const std::scoped_lock lock(mutex_);
  listeners_.insert_or_assign(topic, std::move(listener));
}

void Watcher::connect() {
  session_.emplace(url_, watcher_patience);
  session_->run_script(
      fmt::format("SET idle_session_timeout = '{}s'", Leases::silence_allowed.count()));
  clock_.set_by(*session_);
}

void Watcher::run(const std::stop_token& stop) {
  const std::stop_callback wake(stop, [this] { bell_.ring(); });
  std::string last_fault;
  while (!stop.stop_requested()) {
    bool connected = session_.has_value();
    try {
      if (!connected) {
        connect();
        connected = true;
        down_ = false;
        last_fault.clear();
        log::info("store: connected to PostgreSQL again");
      }
      serve(stop);
    } catch (const std::exception& error) {
      down_ = !connected;
      if (std::exchange(last_fault, error.what()) != error.what()) {
        log::error("store: {}; trying to connect again", last_fault);
      }
    }
    leases_.lose_all();
    session_.reset();
    const auto until = steady_clock::now() + reconnect_interval;
    while (!stop.stop_requested() && steady_clock::now() < until) bell_.wait(-1, until);
  }
}

void Watcher::serve(const std::stop_token& stop) {
  Channel channel(*session_);
  auto next_beat = steady_clock::now();
  while (!stop.stop_requested()) {
    if (wants_changed_.exchange(false) || steady_clock::now() >= next_beat) {
      next_beat = steady_clock::now() + beat_interval;
      beat(channel);
    }
    pass_news(channel);
    bell_.wait(session_->socket(), next_beat);
  }
  pass_news(channel);
}

void Watcher::beat(Channel& channel) {
  stop_if_superseded(*session_);
  clock_.set_by(*session_);
  channel.call_roll();
  for (const auto& lease : leases_.renew(*session_)) {
    log::info("store: this replica now holds the lease \"{}\"", lease);
    for (const auto& listener : listeners(lease)) listener.on_change();
  }
}

void Watcher::pass_news(Channel& channel) {
  std::unique_lock lock(mutex_);
  const auto batch = std::exchange(untold_, {});
  lock.unlock();
  channel.send(batch);
  // After the last statement, which may have read notifications along with its answer.
  const auto heard = channel.receive();
  if (channel.take_change()) {
    for (const auto& listener : listeners()) listener.on_change();
  }
  for (const auto& news : heard) {
    for (const auto& listener : listeners(news.topic)) listener.on_news(news.sender, news.text);
  }
}

std::vector<async::Peers::Listener> Watcher::listeners(const std::optional<std::string>& topic) {
  const std::scoped_lock lock(mutex_);
  std::vector<Listener> chosen;
  for (const auto& [name, listener] : listeners_) {
    if (!topic || name == *topic) chosen.push_back(listener);
  }
  return chosen;
}

}  // namespace bot24::store::postgres
