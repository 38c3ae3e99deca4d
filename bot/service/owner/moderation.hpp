#pragma once

#include <boost/describe.hpp>
#include <optional>
#include <string>

#include "bot/async/waiting.hpp"

namespace bot24::service {

struct Context;

/// What the owner does to one player.
struct Ruling {
  enum class Action { approve, hide, unhide, ban, unban, restore, reset, reopen };
  BOOST_DESCRIBE_NESTED_ENUM(Action, approve, hide, unhide, ban, unban, restore, reset, reopen)

  std::string platform;
  std::string player;
  Action action = Action::approve;
  /// The name that the owner was looking at, if that is known.
  std::optional<std::string> name;
};

/// The owner's rulings. Every replica reads them from the store, so they hold once committed.
class Moderation {
 public:
  enum class Result { done, unknown_player, no_name, name_changed };

  explicit Moderation(Context& context) : context_(context) {}

  /// Throws if the store fails.
  awaitable<Result> carry_out(Ruling ruling);

 private:
  Context& context_;
};

}  // namespace bot24::service
