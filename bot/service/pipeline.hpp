#pragma once

#include "bot/chat/reader.hpp"
#include "bot/chat/wording/answers.hpp"
#include "bot/chat/wording/wording.hpp"
#include "bot/service/courier.hpp"
#include "bot/service/exchange.hpp"
#include "bot/service/peeks.hpp"
#include "bot/service/rate_limit.hpp"
#include "bot/service/workers.hpp"

namespace bot24::service {

/// Whether solving it could hold up an I/O thread.
inline bool is_long_search(const game::Puzzle& puzzle) { return puzzle.numbers.size() > 4; }

/// The path of a message: read it, answer at once if that changes nothing, and otherwise commit.
class Pipeline {
 public:
  Pipeline(store::Store& store, Context& context, RateLimit& limit, Workers& workers);

  /// `courier` is null for a platform that cannot push.
  awaitable<chat::Replies> handle(chat::Message message, Courier* courier);

 private:
  awaitable<Committed> respond(Exchange& exchange, Courier* courier);
  awaitable<chat::Reply> search(game::Question question, const chat::Speaker& speaker);
  /// Empty if the store failed.
  awaitable<std::optional<Committed>> try_to_commit(const Exchange& exchange, Courier* courier);

  store::Store& store_;
  Context& context_;
  RateLimit& limit_;
  Workers& workers_;
  Peeks peeks_;
  chat::Reader reader_;
  chat::Answers answers_;
};

}  // namespace bot24::service
