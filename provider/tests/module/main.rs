//! The built module, through its C entry points, against a fake coordinator on loopback.

#![allow(unsafe_code)]

mod fake;
mod host;

mod approvals;
mod cache;
mod certificates;
mod connections;
mod edge;
mod endurance;
mod failover;
mod failures;
mod forks;
mod generation;
mod loading;
mod login;
mod objects;
mod profiles;
mod requests;
mod signing;
mod verifying;
