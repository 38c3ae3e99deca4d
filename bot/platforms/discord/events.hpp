#pragma once

#include <map>
#include <set>

#include "bot/chat/message.hpp"
#include "bot/platforms/kit/json_view.hpp"

namespace bot24::platforms::discord {

inline constexpr auto platform_name = "discord";

/// A slash command, a press of a button, or a form that was filled in.
struct Interaction {
  /// These two paths hold a token, and must not be logged.
  std::string callback_path;
  std::string follow_up_path;
  /// Set if it asks for the answer form, in place of a move.
  std::string form_id;
  chat::Message message;
};

/// Reads the gateway's events. A channel of a server is a group, and a direct chat goes by its
/// user's id, with its channel as the thread where that is known.
class EventReader {
 public:
  /// Learns who the bot is, and each server's managers and channels.
  void note(const std::string& type, const kit::JsonView& event);

  /// A `left` for each channel that the event takes from the bot, by itself or with its server.
  std::vector<chat::Message> read_losses(const std::string& type, const kit::JsonView& event);

  std::optional<chat::Message> read_message(const kit::JsonView& event) const;

 private:
  struct Server {
    std::string owner;
    std::string language;
    std::set<std::string> channels;
    std::set<std::string> managing_roles;
    /// It has the bot's name, so people mention it by mistake.
    std::string own_role;
  };

  std::string own_id_;
  std::map<std::string, Server> servers_;
};

/// Whether a command that Discord lists or reports is one of these slash commands.
bool is_among(const boost::json::array& commands, const kit::JsonView& command);

/// Empty if it is for another program with the same token. `commands` are the bot's own.
std::optional<Interaction> read_interaction(const kit::JsonView& event,
                                            const boost::json::array& commands);

}  // namespace bot24::platforms::discord
