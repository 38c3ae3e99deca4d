#pragma once

#include <unordered_map>

#include "bot/service/delivery/health.hpp"
#include "bot/store/outbox.hpp"

namespace bot24::service {

/// Decides which of a platform's chats is sent to next, and when. A slot is one send's place in the
/// platform's overall pace. Games get the slots first, then other replies; retries and daily
/// puzzles, the background, get those that are left. It reads no clock and no store.
class Planner {
 public:
  explicit Planner(Pace pace);

  /// Replaces the chats to choose from. No send may have ended since they were read.
  void offer(std::vector<store::ReadyChat> chats, game::Instant now);
  /// The chat whose send begins now, if any. Each must be followed by `end` or `cancel`.
  std::optional<store::ReadyChat> begin_next(game::Instant now);
  void end(const std::string& chat, const Delivery& delivery, game::Instant now);
  /// The chat turned out to have nothing waiting.
  void cancel(const std::string& chat);
  /// Spends a slot on a reply in a webhook's response, if one is free and nobody waits for it.
  bool claim(const game::Chat& chat, game::Instant now);

  /// No send begins before this.
  game::Instant next_slot() const { return next_slot_; }
  /// When time alone may next let a send begin.
  game::Instant next_chance(game::Instant now) const;
  /// How many chats have a game that waits only for a slot.
  std::size_t games_waiting(game::Instant now) const;

  /// For when the platform is back, or the clock was set back: only the pace still holds.
  void forget_failures(game::Instant now);

 private:
  enum class Lane { game, reply, retry, daily };

  /// What is remembered of a chat that was sent something lately.
  struct History {
    game::Instant began;
    game::Instant free_at;
    /// When all of `Pace::burst` is back.
    game::Instant rested_at;
    Health::LastSuccess succeeded_at;
    bool group = false;
    bool failing = false;
  };

  struct Candidate {
    store::ReadyChat chat;
    History history;
    Lane lane;
    /// Since when it has waited for a slot.
    game::Instant since;
  };

  static bool is_background(Lane lane) { return lane >= Lane::retry; }
  static Health::Send send_in(Lane lane);

  const Candidate* choose_reply(game::Instant now) const;
  const Candidate* choose_background(game::Instant now) const;
  bool is_overdue(const Candidate& background, const Candidate& reply, game::Instant now) const;
  bool must_yield(const Candidate& game, const Candidate& reply, game::Instant now) const;
  void note_hanging_sends(game::Instant now);
  void take_slot(const std::string& chat, bool group, game::Instant now);
  void keep_pace(History& history, game::Instant now) const;

  const Pace pace_;
  Health health_;
  std::vector<Candidate> candidates_;
  std::unordered_map<std::string, History> histories_;
  std::unordered_map<std::string, Lane> under_way_;
  game::Instant pruned_at_;

  game::Instant next_slot_;
  std::string last_chat_;
  game::Instant last_background_at_;
  Lane last_background_ = Lane::daily;
};

}  // namespace bot24::service
