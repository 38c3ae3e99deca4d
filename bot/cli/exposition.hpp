#pragma once

#include <string>
#include <vector>

#include "bot/net/traffic.hpp"
#include "bot/service/owner/metrics.hpp"
#include "bot/store/outbox.hpp"

namespace bot24::cli {

/// These figures and the process's own, in Prometheus's text form.
std::string expose(const service::Metrics& metrics, const net::Traffic& traffic, bool store_is_up,
                   const std::vector<store::Backlog>& backlog);

}  // namespace bot24::cli
