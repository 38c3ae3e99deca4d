#pragma once

#include "bot/commands/turn.hpp"
#include "bot/reading/reader.hpp"

namespace bot24::commands {

/// Who may use a command where there are admins.
enum class Access {
  anyone,
  /// Its rule gives an admin more say.
  by_role,
  /// And anyone on a platform that cannot tell who they are.
  admins,
};

/// What a command does with an intent of one type.
struct Rule {
  /// The index of the intent's type in `game::Intent`.
  std::size_t intent = std::variant_npos;
  void (*carry_out)(Turn& turn, const game::Intent& intent) = nullptr;
};

/// A row of the table of commands. A row without a rule is another word for a command that has
/// one, or only says something.
struct Command {
  /// Its words are the catalogues' `command.<name>`.
  std::string_view name;
  reading::CommandParser* slots = nullptr;
  Rule run;
  Access access = Access::anyone;
  /// Otherwise anyone may use it. Asking a platform for a role may cost a call.
  bool (*role_matters)(const game::Intent& intent, const game::Scene& scene) = nullptr;
  /// The text that refuses it where there are no members.
  std::string_view needs_members;
  /// The question that it asks first.
  Notice (*confirms)(const game::GameContext& game) = nullptr;
  /// It leaves the chat as it is, and so need not wait for the store's writer.
  bool only_reads = false;
  /// Wherever anyone may use it.
  bool is_open_to_banned = false;
  /// It may be about the hand that its sender last brought.
  bool takes_last_hand = false;
  /// It is judged by when it was sent, even if it arrives late.
  bool counts_when_sent = false;
  bool makes_room = false;
  bool is_in_menu = false;
};

const Command& command_for(const game::Intent& intent);

/// Who may use the intent's command in the chat as it stands.
Access access_of(const game::Intent& intent, const game::Scene& scene);

/// A reader of the table's commands. The catalogues must outlive it.
reading::Reader make_reader(const wording::Catalogues& catalogues);

/// What came of an event, with its outcomes in words.
struct Played {
  game::Effects effects;
  chat::Replies replies;
  /// Of the queued replies with this key, only the newest is sent.
  std::string supersedes;
};

Played in_words(game::Effects effects, const ReplyWriter& writer);

/// Takes the actor's turn, as far as the command's row allows.
Played play(game::GameContext& game, const game::Actor& actor, const game::Intent& intent,
            const wording::Voice& voice);

}  // namespace bot24::commands
