#include "bot/cli/exposition.hpp"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>
#include <sys/resource.h>
#include <unistd.h>

#include <ctime>
#include <filesystem>
#include <fstream>
#include <limits>

namespace bot24::cli {
namespace {

using prometheus::MetricType;
using service::Metrics;
using Labels = std::vector<prometheus::ClientMetric::Label>;

double in_seconds(std::chrono::duration<double> duration) { return duration.count(); }

/// Metric families, written one after another.
class Exposition {
 public:
  Exposition& family(MetricType type, std::string name, std::string help) {
    families_.push_back({std::move(name), std::move(help), type, {}});
    return *this;
  }

  /// A series of the latest family.
  prometheus::ClientMetric& series(Labels labels) {
    auto& metric = families_.back().metric.emplace_back();
    metric.label = std::move(labels);
    return metric;
  }

  template <class Number>
  void add(Number value, Labels labels = {}) {
    auto& metric = series(std::move(labels));
    metric.counter.value = metric.gauge.value = static_cast<double>(value);
  }

  std::string text() const { return prometheus::TextSerializer().Serialize(families_); }

 private:
  std::vector<prometheus::MetricFamily> families_;
};

void add_messages(Exposition& out, const Metrics& metrics) {
  out.family(MetricType::Counter, "bot24_messages_total",
             "Messages handled, by the kind of their first reply.");
  for (const auto& tally : metrics.tallies()) {
    out.add(tally.unanswered.load(), {{"platform", tally.platform}, {"kind", "none"}});
    for (std::size_t kind = 0; kind < tally.by_kind.size(); ++kind) {
      const std::string name(chat::name_of(static_cast<chat::Kind>(kind)));
      out.add(tally.by_kind[kind].load(), {{"platform", tally.platform}, {"kind", name}});
    }
  }
}

void add_latency(Exposition& out, const Metrics& metrics) {
  out.family(MetricType::Histogram, "bot24_message_duration_seconds",
             "From a decoded message to its replies, saving included.");
  const auto& bounds = Metrics::latency_bounds;
  for (const auto& tally : metrics.tallies()) {
    auto& histogram = out.series({{"platform", tally.platform}}).histogram;
    histogram.sample_sum = in_seconds(std::chrono::nanoseconds(tally.nanoseconds.load()));
    for (std::size_t bucket = 0; bucket < tally.by_latency.size(); ++bucket) {
      histogram.sample_count += tally.by_latency[bucket];
      const double bound = bucket < bounds.size() ? in_seconds(bounds[bucket])
                                                  : std::numeric_limits<double>::infinity();
      histogram.bucket.push_back({histogram.sample_count, bound});
    }
  }
}

void add_refusals(Exposition& out, const Metrics& metrics, const net::Traffic& traffic) {
  out.family(MetricType::Counter, "bot24_refusals_total",
             "Messages, requests and connections that were turned away.");
  const auto add = [&out]<class Reason>(Reason /*any*/, const auto& counts) {
    for (std::size_t reason = 0; reason < counts.size(); ++reason)
      out.add(counts[reason].load(), {{"reason", game::name_of(static_cast<Reason>(reason))}});
  };
  add(Metrics::Refusal{}, metrics.refusals());
  add(net::Traffic::Reason{}, traffic.refusals);
}

void add_outbox(Exposition& out, const std::vector<store::Backlog>& backlog) {
  out.family(MetricType::Gauge, "bot24_outbox_depth", "Pushes that wait to be sent.");
  for (const auto& pushes : backlog) out.add(pushes.waiting, {{"platform", pushes.platform}});
  out.family(MetricType::Gauge, "bot24_outbox_age_seconds", "How long the oldest has waited.");
  for (const auto& pushes : backlog) {
    out.add(in_seconds(pushes.age), {{"platform", pushes.platform}});
  }
  out.family(MetricType::Gauge, "bot24_outbox_held",
             "Pushes that wait for their chat's next reply.");
  for (const auto& pushes : backlog) out.add(pushes.held, {{"platform", pushes.platform}});
}

/// Under the names that Prometheus's own clients use.
void add_process(Exposition& out) {
  out.family(MetricType::Counter, "process_cpu_seconds_total", "Processor time used.")
      .add(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  long pages = 0;
  long resident_pages = 0;
  if (std::ifstream("/proc/self/statm") >> pages >> resident_pages) {
    out.family(MetricType::Gauge, "process_resident_memory_bytes", "Resident memory.")
        .add(resident_pages * getpagesize());
  }
  std::error_code unreadable;
  const std::filesystem::directory_iterator descriptors("/proc/self/fd", unreadable);
  if (!unreadable) {
    out.family(MetricType::Gauge, "process_open_fds", "Open file descriptors.")
        .add(std::distance(descriptors, {}));
  }
  if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
    out.family(MetricType::Gauge, "process_max_fds", "The limit on open file descriptors.")
        .add(limit.rlim_cur);
  }
}

}  // namespace

std::string expose(const Metrics& metrics, const net::Traffic& traffic, bool store_is_up,
                   const std::vector<store::Backlog>& backlog) {
  Exposition out;
  out.family(MetricType::Gauge, "bot24_build_info", "Always 1, with the version as its label.")
      .add(1, {{"version", BOT24_VERSION}});
  add_messages(out, metrics);
  add_latency(out, metrics);
  add_refusals(out, metrics, traffic);
  out.family(MetricType::Gauge, "bot24_connections", "Open connections, WebSockets included.")
      .add(traffic.connections.load());
  out.family(MetricType::Gauge, "bot24_store_up", "1 while the store can be written to.")
      .add(store_is_up);
  add_outbox(out, backlog);
  add_process(out);
  return out.text();
}

}  // namespace bot24::cli
