fn main() -> std::process::ExitCode {
    gavel::__main()
}
