#pragma once

#include "bot/service/sender.hpp"

namespace bot24::service {

/// What a platform's recent failures say about its next sends.
///
/// - A chat's first failure starts an incident, in which other chats may fail too. It lasts until
///   no more are found. Meanwhile a chat is a suspect unless it is known to work.
/// - After an incident, retries are trusted to work until one fails.
/// - Many failures in a row are an outage, in which the platform is only probed. One success ends
/// it.
class Health {
 public:
  enum class Send { first_try, retry, daily };
  /// When a send to a chat last worked, if one did lately.
  using LastSuccess = std::optional<game::Instant>;

  explicit Health(game::Duration incident_length) : incident_length_(incident_length) {}

  void note_begun(Send send, game::Instant now);
  void note_ended(Send send, Delivery::Result result, LastSuccess chat, game::Instant now);
  /// Also for a send that is taken to be failing, though it has not ended.
  void note_first_failure(LastSuccess chat, game::Instant now);

  bool is_suspect(LastSuccess chat, game::Instant now) const;
  bool trusts_retries(game::Instant now) const { return !retry_failed_ && now >= incident_until_; }
  game::Instant paused_until(Send send) const {
    return send == Send::first_try ? first_tries_paused_until_ : others_paused_until_;
  }

 private:
  game::Duration incident_length_;
  game::Instant incident_until_;
  /// When the incident first hit a chat that had worked. From then on only a newer success counts.
  std::optional<game::Instant> distrust_before_;
  bool retry_failed_ = false;

  int failures_in_a_row_ = 0;
  game::Instant first_tries_paused_until_;
  game::Instant others_paused_until_;
};

}  // namespace bot24::service
