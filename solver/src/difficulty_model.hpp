// Printed by fit_difficulty from 1090 ranked hands.
// Spearman correlation, 10-fold cross-validated: 0.908
#pragma once

#include "features.hpp"

namespace bot24::solver {

inline constexpr Features fitted_weights{
    -0.2221,  // subtraction on the way
    -0.5736,  // product on the way
    0.5859,   // division on the way
    0.8375,   // division with a longer part
    0.8617,   // sum after a product
    0.8428,   // idle step
    0.5108,   // idle division
    -0.3461,  // 24 by subtraction
    0.6149,   // 24 by division
    -0.2252,  // 24 by a product
    -0.3590,  // 24 as 12 + 12
    0.1469,   // 24 from two cards
    -0.8068,  // two pairs
    0.8777,   // product of two pairs
    0.6392,   // longer part taken away
    -0.4576,  // twin cards cancel
    -0.1380,  // twin cards
    1.7480,   // fraction
    0.3394,   // makes 0
    -1.4196,  // makes 1
    -0.3356,  // makes a factor of 24
    0.5307,   // size of the numbers
    0.7782,   // different cards
    -1.3228,  // cards worth 0 or 1
    -0.2539,  // size of the cards
};

/// The middle effort of each equal slice of the solvable card hands.
inline constexpr std::array effort_quantiles{
    -3.9886, -3.1441, -2.9178, -2.6472, -2.3036, -1.9860, -1.8280, -1.6484, -1.5278, -1.4399,
    -1.3672, -1.2738, -1.1881, -1.1012, -1.0060, -0.9265, -0.8617, -0.7536, -0.6940, -0.6281,
    -0.5452, -0.4672, -0.3807, -0.3165, -0.2535, -0.1992, -0.1110, -0.0124, 0.0501,  0.1338,
    0.2196,  0.2986,  0.3975,  0.5206,  0.6104,  0.7130,  0.7980,  0.9037,  1.0388,  1.0942,
    1.2027,  1.3342,  1.4798,  1.6702,  1.8599,  2.1111,  2.4542,  2.9234,  3.7420,  5.7186};

}  // namespace bot24::solver
