#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "bot/async/fault_log.hpp"
#include "bot/net/client.hpp"
#include "bot/net/router.hpp"
#include "bot/platforms/kit/inbox.hpp"
#include "bot/platforms/platform.hpp"

/// All that chat platforms have in common, so that each holds only its protocol.
namespace bot24::platforms::kit {

struct Capabilities {
  service::Pace pace;
  /// False if the settings leave no way to speak but in a webhook's response.
  bool sends = true;
  /// The platform's refusals do not say whether they will last. A push that `deliver` would hold is
  /// then tried a few times first, but not for a day, since it holds up its chat.
  bool vague_refusals = false;
  /// The platform's chats are shared with other features.
  bool strict = false;
  /// The platform's apps make a link of any address in a text, so none may stand in a name.
  bool finds_links = true;
  /// A picture cannot share a message with the text, so it follows by `deliver_picture`.
  bool sends_pictures_apart = false;
};

struct Outgoing {
  service::Push push;
  /// The hand that it deals, or nothing.
  std::optional<std::string> png;
};

/// How a session with a platform ended.
struct Disconnect {
  /// For the log, which gets each lasting fault once.
  std::string fault;
  /// It worked for a while, so the backoff starts afresh.
  bool worked = false;
  /// The pause that the platform asked for.
  std::chrono::seconds retry_after{};
  /// No other session is to follow.
  bool is_last = false;
};

/// A chat platform. Called from any thread.
class Adapter : public Platform, public service::Sender {
 public:
  /// Runs on `strand()`. An exception counts as a fault.
  using Session = std::function<awaitable<Disconnect>()>;

  Adapter(std::string name, std::string proxy, Capabilities capabilities)
      : name_(std::move(name)), capabilities_(capabilities), client_(std::move(proxy)) {}

  /// Adds its routes and starts its sessions.
  virtual void open(const Host& host) = 0;
  /// If it is refused with a picture, it is called again without.
  virtual awaitable<service::Delivery> deliver(Outgoing outgoing) = 0;
  /// It gets one try, once the push's text has been sent.
  virtual awaitable<service::Delivery> deliver_picture(const service::Push& /*push*/,
                                                       const std::string& /*png*/) {
    co_return service::Delivery{};
  }
  virtual bool takes_picture(const service::Push& /*push*/) const { return false; }
  service::Reach reach_of(const game::Chat& /*chat*/) const override {
    return service::Reach::always;
  }

  std::string name() const final { return name_; }
  service::Pace pace() const final { return capabilities_.pace; }
  void start(const Host& host) final;
  /// Starts no more sessions, and gives the messages that wait a moment to finish.
  void stop() final;
  awaitable<service::Delivery> send(service::Push push) final;

  /// The client's calls fail once the bot stops.
  net::Client& client() { return client_; }
  /// Logs a lasting fault once, under the platform's name, and keeps it for the owner's console.
  void note(const std::string& fault, service::Remedy remedy = service::Remedy::read_log);
  /// A connection stands, so the faults before it are over.
  void note_connected() { bot().note_success(name_); }
  /// Logs the cause, and gives the response that tells it to the caller.
  net::Response refuse(int status, std::string_view cause);

  // All that follows works from `open` on.
  service::Service& bot() const { return *bot_; }
  const boost::asio::any_io_executor& strand() const { return strand_; }

  /// Runs one session after another, with backoff between them, until the bot stops.
  void keep_trying(Session session);
  /// The same, but only while this replica holds the platform's lease.
  void keep_connected(Session session);
  /// A session must end once this is false: the bot is stopping, or has lost the lease.
  bool may_stay_connected() const;
  /// Closes a session's socket when that time comes.
  void close_with_lease(const std::shared_ptr<net::WebSocket>& socket);
  /// True once after each wait for the lease, which another replica may have held meanwhile.
  bool took_over() { return waited_for_lease_.exchange(false); }

  /// For a webhook: handles the message in its chat's turn, and gives the replies for the
  /// response, if its route has any. Throws async::Overloaded while too many messages wait.
  awaitable<chat::Replies> receive(chat::Message message);
  /// For a connection: queues the message, whose replies go by the outbox, and calls `done` once it
  /// is handled. While too many wait it waits too, and so stops its caller from reading more.
  awaitable<void> post(chat::Message message, std::function<void()> done = {});
  /// For other work that must keep its place among a chat's messages.
  Inbox& inbox() { return *inbox_; }

 private:
  awaitable<void> repeat(Session session);
  awaitable<Disconnect> run_with_lease(Session session);
  awaitable<void> watch_lease(std::weak_ptr<net::WebSocket> socket) const;
  awaitable<void> handle_into(chat::Message message, chat::Replies& replies);
  awaitable<void> handle_posted(chat::Message message);

  const std::string name_;
  const Capabilities capabilities_;
  net::Client client_;
  service::Service* bot_ = nullptr;
  boost::asio::any_io_executor strand_;
  std::optional<Inbox> inbox_;
  async::FaultLog faults_;
  std::atomic<bool> waited_for_lease_ = false;
  std::atomic<bool> stopping_ = false;
};

/// Reads a platform's `direct_interval_ms`, `group_interval_ms` and `overall_interval_ms`.
service::Pace read_pace(service::Config& config, const std::string& platform, service::Pace usual);

/// The replies' texts and, under them, their suggestions.
std::string text_with_suggestions(const chat::Replies& replies);
/// The same, with how to answer in private, for a platform that has no button for that.
std::string text_without_buttons(const chat::Replies& replies);

}  // namespace bot24::platforms::kit
