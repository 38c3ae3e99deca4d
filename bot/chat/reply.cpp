#include "bot/chat/reply.hpp"

#include <algorithm>

#include "bot/chat/text.hpp"

namespace bot24::chat {

std::vector<std::string> people_in(std::span<const Reply> replies) {
  std::vector<std::string> people;
  for (const auto& reply : replies) {
    if (reply.people) people.insert(people.end(), reply.people->begin(), reply.people->end());
    if (!reply.entries) continue;
    for (const auto& entry : *reply.entries) people.push_back(entry.user);
  }
  std::erase(people, "");
  std::ranges::sort(people);
  people.erase(std::ranges::unique(people).begin(), people.end());
  return people;
}

std::string joined_text(const Replies& replies) {
  std::string text;
  for (const auto& reply : replies) {
    if (!text.empty()) text += "\n\n";
    text += reply.text;
  }
  return text;
}

std::span<const Suggestion> joined_suggestions(const Replies& replies) {
  const auto last = std::find_if(replies.rbegin(), replies.rend(),
                                 [](const Reply& reply) { return !reply.suggestions.empty(); });
  return last == replies.rend() ? std::span<const Suggestion>{} : last->suggestions;
}

const PrivateAnswer* private_answer_in(const Replies& replies) {
  const PrivateAnswer* last = nullptr;
  for (const auto& reply : replies) {
    if (reply.private_answer) last = &*reply.private_answer;
  }
  return last;
}

std::string suggestion_line(const Replies& replies) {
  std::string line;
  for (const auto& suggestion : joined_suggestions(replies)) {
    line += line.empty() ? "👉 " : " | ";
    line += suggestion.command;
  }
  return line;
}

std::string_view cut_to_fit(std::string_view text, std::size_t max_bytes) {
  if (text.size() <= max_bytes) return text;
  const auto end = text.rfind('\n', max_bytes);
  return text.substr(0, end != std::string_view::npos ? end : start_of_character(text, max_bytes));
}

}  // namespace bot24::chat
