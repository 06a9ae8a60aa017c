"""Which sentences and phrases make the summary (Yao, Wan and Xiao 2015), and the baselines."""
