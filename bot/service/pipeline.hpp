#pragma once

#include "bot/game/hands_in_play.hpp"
#include "bot/service/apply.hpp"
#include "bot/service/memos.hpp"
#include "bot/service/snapshot_reader.hpp"
#include "bot/wording/solution_cache.hpp"

namespace bot24::service {

/// The path of a message: read it, admit it, and answer it at once or `apply` it.
class Pipeline {
 public:
  Pipeline(Context& context, int messages_per_minute);

  awaitable<Handled> handle(chat::Message message);

 private:
  /// A message on its way through.
  struct Job {
    Request request;
    game::Instant now;
    /// That of the first reply, if it went to the outbox.
    std::optional<chat::Kind> kind;
    bool retry = false;
    bool for_the_game = true;
    store::Counts counts;
    /// Empty unless the message's meaning depends on it.
    reading::Memo memo;
  };

  /// Each step leaves the replies so far in `job.request`, and clears its intent once that is
  /// answered.
  awaitable<void> respond(Job& job);
  /// For a message that was handled before.
  awaitable<void> answer_again(Job& job, const std::string& stored_replies);
  /// Reads the message anew in the light of what its sender said before.
  awaitable<void> recall(Job& job, const game::HandsInPlay& hands, reading::Reading& reading);
  /// Answers the questions that give no hand in play away, and remembers the last.
  awaitable<void> consult(Job& job, std::vector<game::Question> questions,
                          const game::HandsInPlay& hands, const wording::ReplyWriter& writer);
  void note_lookup(const Job& job, const game::Puzzle& puzzle);
  /// False for a message that is ignored.
  bool admit(Request& request, const wording::ReplyWriter& writer, game::Instant now);
  awaitable<void> search(Request& request, game::Question question, bool is_guarded,
                         const wording::ReplyWriter& writer);
  awaitable<void> check_access(Request& request, const game::ChatState& state,
                               const wording::ReplyWriter& writer);
  awaitable<bool> is_from_maker(const chat::Message& message);
  /// Refuses what would give a link, while there is no address that its asker could open.
  void check_link(Request& request, const wording::ReplyWriter& writer);
  void allot_room(Request& request, game::Instant now);
  /// Whether a reply may go in the response now, which then counts against the platform's pace.
  awaitable<bool> claim_slot(const game::Chat& chat);
  awaitable<void> look_up(Request& request);
  awaitable<void> commit(Job& job, const wording::ReplyWriter& writer);

  Context& context_;
  async::RateLimit message_limit_;
  SnapshotReader snapshots_;
  Memos memos_;
  wording::SolutionCache solutions_;
};

}  // namespace bot24::service
