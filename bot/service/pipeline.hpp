#pragma once

#include <boost/thread/synchronized_value.hpp>

#include "bot/service/apply.hpp"
#include "bot/service/snapshot_reader.hpp"

namespace bot24::service {

/// The path of a message: it reads the chat, calls `decide`, and carries the decision out.
class Pipeline {
 public:
  Pipeline(Context& context, int messages_per_minute);

  awaitable<Handled> handle(chat::Message message);

 private:
  /// A message on its way through.
  struct Job {
    Request request;
    game::Instant now;
    /// The kind of the first reply, if that went to the outbox.
    std::optional<chat::Kind> kind;
    bool retry = false;
    store::Counts counts;
    game::Hand posted_hand;
  };

  /// Each step that answers the message makes its decision an `act::Answer`.
  awaitable<void> respond(Job& job);
  /// For a message that was handled before.
  awaitable<void> answer_again(Job& job, const std::string& stored_replies);
  void decide_on(Job& job);
  /// The hand of today's post by the owner. Empty while nobody has seen today's puzzle.
  awaitable<game::Hand> posted_hand(game::Instant now);
  /// False for a message that is ignored.
  bool admit(Job& job);
  void answer_search(Job& job);
  /// Does a search, or a write's, off the I/O threads.
  awaitable<void> search_at_length(Job& job);
  void remember(Job& job, std::optional<game::Memo> memo, std::vector<game::Puzzle> looked_up);
  awaitable<void> find_role(chat::Message& message, commands::Access access);
  awaitable<bool> is_from_maker(const chat::Message& message);
  void allot_room(Job& job);
  /// Whether a reply may go in the response now, which then counts against the platform's pace.
  awaitable<bool> claim_slot(const game::Chat& chat);
  awaitable<void> look_up(Request& request);
  awaitable<void> commit(Job& job);
  wording::ReplyWriter writer_for(const Request& request) const;
  /// Says what is wrong with the service, by a key of the catalogues.
  void apologise(Request& request, std::string_view key) const;

  Context& context_;
  async::RateLimit message_limit_;
  SnapshotReader snapshots_;
  wording::SolutionCache solutions_;
  boost::synchronized_value<game::DailyPuzzle> posted_;
};

}  // namespace bot24::service
