#include "bot/store/postgres/channel.hpp"

#include <fmt/format.h>

#include <boost/json.hpp>

namespace bot24::store::postgres {
namespace {

namespace json = boost::json;

/// A notification holds under 8,000 bytes, so a batch goes in parts, each behind one of these.
constexpr std::size_t part_bytes = 7000;
constexpr char more_follows = '+';
constexpr char last_part = '.';

/// Anyone who can connect can notify, so what is not a batch is passed over.
void read_batch(const std::string& text, async::Peers::Id sender, std::vector<News>& news) {
  boost::system::error_code malformed;
  const auto batch = json::parse(text, malformed);
  if (!batch.is_array()) return;
  for (const auto& item : batch.get_array()) {
    const auto* pair = item.if_array();
    if (pair != nullptr && pair->size() == 2 && (*pair)[0].is_string() && (*pair)[1].is_string()) {
      news.push_back(
          {std::string((*pair)[0].get_string()), std::string((*pair)[1].get_string()), sender});
    }
  }
}

std::string channel_name(const Session& db) { return fmt::format("bot24_peer_{}", db.scope()); }

}  // namespace

std::set<async::Peers::Id> Channel::members(Session& db) {
  std::set<async::Peers::Id> present;
  db.query(R"(
      SELECT pid FROM pg_stat_activity
      WHERE application_name = $1 AND datname = current_database() AND pid <> pg_backend_pid())",
           {channel_name(db)}, [&](const Row& row) { present.insert(row.number(0)); });
  return present;
}

Channel::Channel(Session& db)
    : db_(db), name_(channel_name(db)), id_(db.number("SELECT pg_backend_pid()")) {
  db_.run_script(fmt::format("LISTEN {0}; SET application_name = {0}", name_));
  notify("[]");
  call_roll();
}

void Channel::send(const std::vector<News>& batch) {
  if (batch.empty() || others_.empty()) return;
  json::array items;
  for (const auto& news : batch) items.push_back(json::array{news.topic, news.text});
  notify(json::serialize(items));
}

std::vector<News> Channel::receive() {
  std::vector<News> news;
  for (const auto& [sender, part] : db_.take_notifications()) {
    if (sender == id_ || part.empty()) continue;
    if (others_.insert(sender).second) changed_ = true;
    unfinished_[sender].append(part, 1);
    if (part[0] != more_follows) read_batch(unfinished_.extract(sender).mapped(), sender, news);
  }
  return news;
}

void Channel::call_roll() {
  auto present = members(db_);
  if (present != others_) changed_ = true;
  others_ = std::move(present);
  std::erase_if(unfinished_, [&](const auto& batch) { return !others_.contains(batch.first); });
}

void Channel::notify(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); at += part_bytes) {
    const char mark = at + part_bytes < text.size() ? more_follows : last_part;
    db_.run("SELECT pg_notify($1, $2)", {name_, mark + std::string(text.substr(at, part_bytes))});
  }
}

}  // namespace bot24::store::postgres
