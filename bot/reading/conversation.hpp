#pragma once

#include <utility>

#include "bot/chat/message.hpp"
#include "bot/game/hands_in_play.hpp"
#include "bot/reading/follow_up.hpp"
#include "bot/reading/reader.hpp"
#include "bot/wording/reply_writer.hpp"

namespace bot24::reading {

using wording::ReplyWriter;

/// Who may use a command in a group.
enum class Access {
  anyone,
  /// Its rule gives an admin more say.
  by_role,
  /// And anyone on a platform that cannot tell who they are.
  admins,
};

/// By the table in `commands.cpp`. A role may cost a call to the platform, so `by_role` is given
/// only where it would matter now.
Access access_of(const game::Intent& intent, const game::ChatState& state, bool in_room);

/// What a message means in a chat that stands as it does. Only strict mode needs `remembered`.
Reading read_message(const Reader& reader, const Message& message, const game::ChatState& state,
                     const game::HandsInPlay& hands, const RememberedHand* remembered = nullptr);

Reply complain(const ReplyWriter& writer, const Complaint& complaint);

/// The reply to a message that asks nothing of the game, if it gets one.
std::optional<Reply> reply_without_move(const Message& message, const Reading& reading,
                                        const game::HandsInPlay& hands, const ReplyWriter& writer,
                                        game::Reach reach);

/// False if that changes nothing.
inline bool note_device_zone(game::ChatState& state, const Message& message) {
  const std::string& zone = message.board.zone;
  return !zone.empty() && std::exchange(state.device_zone, zone) != zone;
}

}  // namespace bot24::reading
