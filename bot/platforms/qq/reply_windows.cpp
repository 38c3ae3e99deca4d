#include "bot/platforms/qq/reply_windows.hpp"

#include <algorithm>
#include <ranges>

namespace bot24::platforms::qq {
namespace {

constexpr int replies_in_group = 5;
constexpr int direct_replies = 4;
constexpr std::size_t windows_per_chat = 16;
constexpr std::chrono::minutes prune_interval{1};

}  // namespace

ReplyWindows::Windows& ReplyWindows::add(const game::Chat& chat, const std::string& token,
                                         game::Instant now) {
  if (std::chrono::abs(now - pruned_at_) >= prune_interval) {
    pruned_at_ = now;
    std::erase_if(chats_, [&](const auto& entry) {
      return std::ranges::all_of(entry.second,
                                 [&](const Window& one) { return one.ends_at <= now; });
    });
  }
  Windows& windows = chats_[chat.id];
  if (token.empty() || std::ranges::count(windows, token, &Window::token) > 0) return windows;
  if (windows.size() == windows_per_chat) windows.erase(windows.begin());
  windows.push_back({token, now + (chat.group ? lengths_.group : lengths_.direct)});
  return windows;
}

void ReplyWindows::open(const game::Chat& chat, const std::string& token, game::Instant now) {
  const std::scoped_lock lock(mutex_);
  add(chat, token, now);
}

std::optional<ReplyWindows::Slot> ReplyWindows::take(const game::Chat& chat,
                                                     const std::string& token, game::Instant now) {
  const std::scoped_lock lock(mutex_);
  Window* chosen = nullptr;
  // A token from before a restart is taken for fresh, until QQ says otherwise.
  for (Window& window : add(chat, token, now) | std::views::reverse) {
    const bool has_room =
        now < window.ends_at && window.used < (chat.group ? replies_in_group : direct_replies);
    if (has_room && (chosen == nullptr || window.token == token)) chosen = &window;
  }
  if (chosen == nullptr) return std::nullopt;
  return Slot{chosen->token, ++chosen->used};
}

void ReplyWindows::give_back(const game::Chat& chat, const Slot& slot) {
  set_used(chat, slot.token, slot.number - 1);
}

void ReplyWindows::close(const game::Chat& chat, const std::string& token) {
  set_used(chat, token, replies_in_group);
}

void ReplyWindows::set_used(const game::Chat& chat, const std::string& token, int used) {
  const std::scoped_lock lock(mutex_);
  for (Window& window : chats_[chat.id]) {
    if (window.token == token) window.used = used;
  }
}

}  // namespace bot24::platforms::qq
