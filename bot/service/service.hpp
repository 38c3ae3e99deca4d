#pragma once

#include <random>
#include <string>

#include "bot/async/peers.hpp"
#include "bot/service/sender.hpp"
#include "bot/wording/catalogue.hpp"

// Only declared, so that a change to the game's state or the store rebuilds no platform.
namespace bot24::reading {
class Reader;
}

namespace bot24::wording {
class Tags;
}

namespace bot24::game {
struct Findings;
struct Search;
}  // namespace bot24::game

namespace bot24::service {

class Metrics;
class Moderation;
class PlayerLists;
class Queries;
class ReplyBook;
class Reports;
class Rooms;
struct Settings;

using Clock = std::function<game::Instant()>;

/// How a platform hosts rooms: group chats that `room` makes, and that are joined by link.
struct RoomPlan {
  std::string platform;
  /// `server.public_url`, without a last slash. It may be unset.
  std::string public_url;
  std::size_t max_rooms = 0;
  std::size_t seats_per_room = 0;
  /// For each user and each address; 0 for no limit.
  std::int64_t per_day = 0;
  /// A room that nobody enters or plays in for this long is erased.
  game::Duration idle_lifetime{};
};

struct Handled {
  chat::Replies replies;
  /// The store failed, so the message may have counted for nothing, and should be sent again.
  bool retry = false;
  /// False if it got silence, or help only because nothing in it was understood.
  bool for_the_game = true;
  bool sender_is_banned = false;
};

/// The running bot. Called from any thread. Its io_context must outlive it, and must have stopped
/// before it is destroyed.
class Service {
 public:
  /// Opens the store, or throws with one line for the operator. Without a clock, the store's
  /// serves.
  Service(boost::asio::any_io_executor executor, const Settings& settings, Clock clock = {},
          std::uint64_t seed = std::random_device{}());
  ~Service();

  /// Resumes once every change is on disk. When the store fails, the replies say "try again";
  /// those are returned whatever the message's route, as are solutions that could not be queued.
  awaitable<Handled> handle(chat::Message message);

  /// Runs a long search off the I/O threads. Throws async::Overloaded when too many are waiting.
  awaitable<game::Findings> solve(game::Search search);

  /// The same for any other long job.
  awaitable<void> run_off_thread(std::function<void()> job);

  /// A PNG of the puzzle's cards, drawn off the I/O threads. Empty if that cannot be done now.
  awaitable<std::optional<std::string>> picture(solver::Puzzle puzzle);

  Queries& queries();
  Reports& reports();
  PlayerLists& player_lists();
  Moderation& moderation();
  ReplyBook& reply_book();

  /// Lets `room` make rooms. Call it before the first message.
  void host_rooms(const RoomPlan& plan);
  Rooms& rooms();

  /// All of the platform's messages and pushes are then in strict mode. Call it before the first.
  void make_strict(const std::string& platform);

  /// No name then forms a link or a mention in its replies. Call it before the first message.
  void unlink_names(const std::string& platform);

  /// A hand was solved without a message. `user` is empty for a stranger, who is then counted by
  /// their address.
  void note_solve(const std::string& platform, const std::string& user, const std::string& address,
                  std::vector<solver::Puzzle> shown);

  /// For the platform's health in the owner's console. A message that `handle` gets is noted there.
  void note_message(const std::string& platform);
  void note_success(const std::string& platform);
  /// The text holds no secret.
  void note_fault(const std::string& platform, std::string fault, Remedy remedy);

  /// The stored secret of that name, which is `fresh` the first time. Throws if the store fails.
  awaitable<std::string> keep_secret(std::string name, std::string fresh);

  /// Gives a chat's game, scores, subscription and pushes to a new id. Throws if the store fails.
  awaitable<void> move_chat(game::Chat chat, std::string new_id);

  /// Starts delivering a platform's pushes. Without a sender they ride on each chat's next reply.
  /// Call it before the first message; the sender must outlive the I/O threads.
  void add_sender(const std::string& platform, Sender& sender);

  /// A platform's connection is back, so pushes that are backing off may go now.
  void retry_now(const std::string& platform);
  /// The same, and the pushes that wait for a reply go by themselves too. Throws if the store
  /// fails.
  awaitable<void> release_held(std::string platform);

  /// The replica that sends for a platform holds the lease of that name.
  async::Peers& peers();

  game::Instant now() const;
  const wording::Catalogues& catalogues() const;
  const reading::Reader& reader() const;
  const wording::Tags& tags() const;

  /// Starts the timers and pushes of these platforms. Call it once their senders are added, and
  /// before any thread runs the io_context.
  void start(const std::vector<std::string>& platforms);
  const std::vector<std::string>& platforms() const;

  /// Does at once all that is due by the clock: timers, pruning, and saving the counts. Pushes then
  /// go by themselves.
  awaitable<void> catch_up();
  /// For tests with a clock of their own: resumes once every push that is due has been tried.
  awaitable<void> send_due();

  Metrics& metrics();
  /// Writes to the store, and throws if that fails.
  awaitable<void> check_store();

  /// Starts nothing new, and gives the sends under way a moment to finish.
  awaitable<void> stop();

 private:
  struct Parts;
  const std::unique_ptr<Parts> parts_;
};

}  // namespace bot24::service
