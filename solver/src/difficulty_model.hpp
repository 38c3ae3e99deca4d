// Printed by fit_difficulty from 1090 ranked hands.
// Spearman correlation, 10-fold cross-validated: 0.908
#pragma once

#include "features.hpp"

namespace bot24::solver {

inline constexpr Features fitted_weights{
    -0.2279,  // subtraction on the way
    -0.5734,  // product on the way
    0.5882,   // division on the way
    0.8373,   // division with a longer part
    0.8760,   // sum after a product
    0.8283,   // idle step
    0.4986,   // idle division
    -0.3394,  // 24 by subtraction
    0.6152,   // 24 by division
    -0.2145,  // 24 by a product
    -0.3490,  // 24 as 12 + 12
    0.2232,   // 24 from two cards
    -0.8048,  // two pairs
    0.8786,   // product of two pairs
    0.6490,   // longer part taken away
    -0.4608,  // twin cards cancel
    -0.1398,  // twin cards
    1.7364,   // fraction
    0.3167,   // makes 0
    -1.4345,  // makes 1
    -0.3420,  // makes a factor of 24
    0.5304,   // size of the numbers
    0.7783,   // different cards
    -1.3228,  // cards worth 0 or 1
    -0.2527,  // size of the cards
};

/// The middle effort of each equal slice of the solvable card hands.
inline constexpr std::array effort_quantiles{
    -3.9835, -3.1438, -2.9067, -2.6461, -2.3119, -1.9868, -1.8272, -1.6533, -1.5294, -1.4397,
    -1.3659, -1.2735, -1.1948, -1.1026, -1.0065, -0.9270, -0.8681, -0.7569, -0.6940, -0.6237,
    -0.5420, -0.4725, -0.3842, -0.3182, -0.2534, -0.1964, -0.1112, -0.0131, 0.0519,  0.1332,
    0.2236,  0.3033,  0.3986,  0.5225,  0.6108,  0.7170,  0.7991,  0.9090,  1.0386,  1.0986,
    1.2020,  1.3349,  1.4868,  1.6759,  1.8602,  2.1229,  2.4163,  2.9273,  3.5870,  5.7360};

}  // namespace bot24::solver
