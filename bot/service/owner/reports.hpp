#pragma once

#include "bot/async/waiting.hpp"
#include "bot/chat/reply.hpp"
#include "bot/game/context.hpp"
#include "bot/store/store.hpp"
#include "bot/wording/catalogue.hpp"

namespace bot24::service {

struct Context;

struct PlatformReport {
  std::string name;
  std::int64_t subscribers = 0;
  store::Activity activity;
  store::Backlog backlog;
};

struct UsageReport {
  game::Date today;
  std::vector<store::UsageDay> days;
  std::vector<PlatformReport> platforms;
};

/// What the owner's console shows. These throw if the store fails.
class Reports {
 public:
  explicit Reports(Context& context) : context_(context) {}

  /// For that many days, up to today.
  awaitable<UsageReport> usage(int days);
  awaitable<chat::Reply> daily_post(std::string language);

 private:
  game::Date today() const;

  Context& context_;
};

/// A date's puzzle with the solution of the one before, for the owner to publish.
chat::Reply post_for(game::Date date, store::Transaction& tables, const game::Rules& rules,
                     const wording::Catalogue& catalogue);

}  // namespace bot24::service
