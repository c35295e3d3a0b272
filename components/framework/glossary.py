"""The terms of art of every page. The browser marks them in any text, and shows these sentences.

A key is the term, then its other spellings after commas. Case and a plural s do not matter.
"""

GLOSSARY = {
    # Models and their errors
    "Parameter, θ": "A number in the model that fitting may change; θ (theta) is the list of them.",
    "Coefficient": "The number that a model multiplies one feature by.",
    "Intercept": "The constant in a model: its prediction when every feature is 0.",
    "Feature": "A column of numbers that the model uses to make its prediction.",
    "Target": "The column that the model tries to predict.",
    "Polynomial": "A curve made by adding powers of x, such as 1 + 2x − x².",
    "Degree, polynomial degree": "The highest power of x in the curve: 1 gives a straight line, "
    "and each higher degree allows one more bend.",
    "Clip": "clip(r, −δ, δ) is r if that lies between −δ and δ, or else the nearer of the two.",
    "Residual": "The actual value minus the predicted value, for one row.",
    "Loss": "One number that says how bad the parameters are, so lower is better.",
    "MSE, mean squared error": "Mean squared error: square each prediction's error, then take the "
    "average.",
    "MAE, mean absolute error": "Mean absolute error: the average size of the predictions' errors, "
    "without squaring them.",
    "Huber, Huber loss, δ": "A loss that squares errors smaller than δ (delta), and counts larger "
    "ones in proportion to their size.",
    "Outlier": "A point that lies far from the pattern of the others.",
    "RMSE": "Root mean squared error: the typical size of a prediction's error, in the units of y.",
    "R²": "The share of the variation in y that the model explains: 1 is perfect, and 0 is no "
    "better than always guessing the mean.",
    "Quartile": "One of the three values that cut sorted numbers into four equal parts.",
    "Expected error": "The error on new data, averaged over all the samples that could be drawn.",
    "Held out, held-out": "Kept out of the fitting, so that it can judge the fit fairly.",
    "Operation": "One multiplication or addition; counting them compares methods on any computer.",
    "Category": "A column of labels, such as days of the week, and not of measured numbers.",
    "ΦᵀΦ": "The table of products of every pair of the model's columns, summed over the rows.",
    "Adjusted R²": "R², lowered a little for each coefficient that the model uses.",
    "Least squares, least-squares": "The fit with the smallest possible sum of squared errors.",
    "Normal equation": "A formula that gives the least-squares fit directly, without taking steps.",
    "Noise": "Random variation that follows no pattern, so nothing can predict it.",
    "Standard deviation": "The typical distance of values from their mean.",
    "Median": "The middle value: half of the values are below it, and half above.",
    "Seed": "The number that fixes the random choices, so the same seed gives the same result.",
    # Descent
    "Gradient": "The slope of the loss for each parameter; together they point straight uphill.",
    "Gradient descent": "A way to find the lowest loss by taking many small steps downhill.",
    "Learning rate, α": "The number α (alpha) that sets the size of the steps: in plain descent, "
    "each step is α times the gradient, downhill.",
    "Loss surface": "A picture of the loss as a height, above each choice of the parameters.",
    "Contour": "The loss surface seen from above, like a map: each line joins places of equal "
    "loss.",
    "Optimum": "The parameters with the lowest loss.",
    "Local minimum": "A place that is lower than all around it, but may not be the lowest of all.",
    "Saddle": "A level place that curves up in one direction and down in another.",
    "Batch, batches, batch descent": "A batch is the rows that one step reads, and the run called "
    "Batch reads all of them.",
    "Batch size": "How many rows of the data are read to work out one step.",
    "Mini-batch, mini-batches": "A few rows picked at random, which give a quick, rough gradient.",
    "Stochastic, SGD": "Descent that reads just one random row for each step.",
    "Epoch": "As many steps as it takes to read the whole training data once.",
    "Converge, converged": "To reach the lowest loss nearby, or very close to it, and stay there.",
    "Diverge, diverged, diverging": "To move further and further from the optimum, because the "
    "steps are too large.",
    "Hovering, hovers": "Moving about without getting any closer to the optimum.",
    "Stalled, stalls": "No longer moving, although the optimum has not been reached.",
    "Stable limit": "The learning rate above which each step jumps further past the bottom than "
    "the last.",
    "Rate schedule, decay period": "A schedule makes the learning rate smaller as the run goes on, "
    "and a longer period makes that slower.",
    "ε": "Epsilon: a run stops early when its loss changes by less than this number.",
    "Optimiser": "A rule that turns gradients into steps.",
    "Momentum": "An optimiser that keeps part of its last step, like a ball rolling downhill.",
    "Nesterov": "Momentum that looks ahead before it steps, so it swings less.",
    "AdaGrad": "An optimiser that gives smaller steps to parameters that have had large gradients.",
    "RMSprop": "An optimiser that divides each parameter's step by the size of its recent "
    "gradients.",
    "Adam": "An optimiser that combines momentum with a separate step size for each parameter.",
    "Standardised, standardising": "Shifted and scaled to have mean 0 and standard deviation 1.",
    "Orthogonal": "Rebuilt so that no feature overlaps with another, which makes the bowl round.",
    # Two classes
    "Logistic regression": "A model of two classes: it gives each row a score, and an S-curve "
    "turns that score into the probability of one class.",
    "S-curve, sigmoid": "The curve 1/(1 + e⁻ˢ), which turns any score s into a probability "
    "between 0 and 1.",
    "Log loss": "The average of −log of the probability that the model gave each row's own class, "
    "so a confident mistake costs a lot.",
    "Decision boundary": "Where the model finds both classes equally likely; it predicts one "
    "class on each side.",
    "Accuracy": "The share of rows whose own class is the one that the model finds more likely.",
    "Weights": "Another word for the numbers in θ; the larger they are, the steeper the S-curve.",
    "Separable": "Classes are separable when some boundary puts every training row on the side "
    "of its own class.",
    # Overfitting and validation
    "Training error, train error": "The error on the rows that the model was fitted to.",
    "Test error": "The error on rows that took no part in fitting the model.",
    "Training set, training row": "The rows that the model is fitted to.",
    "Test set, test row, test share": "Rows that are kept aside, to check the finished model on "
    "data that it has never seen.",
    "Validation set, validation row, validation error": "Validation rows are left out of the fit, "
    "and the error on them is used to choose between models.",
    "Overfit, overfitting": "To follow the noise in the training rows, and so predict new rows "
    "worse.",
    "Underfit, underfitting": "To be too simple to follow the real pattern in the data.",
    "Early stopping": "Ending a run at the step where its error on held-out rows is lowest.",
    "Bias, bias²": "How far the average of many fits is from the true curve.",
    "Variance": "How widely something varies; for a fit, how much it changes from one sample to "
    "the next.",
    "Regularisation, penalty": "An extra cost for large coefficients, which makes the curve "
    "smoother.",
    "λ": "Lambda: the strength of the penalty on large coefficients.",
    "Ridge": "A penalty on the squares of the coefficients, which shrinks them towards 0.",
    "Lasso": "A penalty on the sizes of the coefficients, which can make some of them exactly 0.",
    "Hold-out": "Judging a model on one set of rows that was left out of its fit.",
    "Cross-validation, k-fold, 5-fold, 10-fold": "Splitting the rows into parts, leaving each part "
    "out of the fit in turn, and averaging the errors on the parts left out.",
    "Fold": "One of the parts that cross-validation splits the rows into.",
    "Leave-one-out": "Cross-validation that leaves out a single row at a time.",
    # Features
    "Design matrix, Φ": "The table Φ (phi) that the model is fitted to, with a row for each row of "
    "data and a column for each coefficient.",
    "One-hot": "One column for each category, with 1 in that category's rows and 0 in the rest.",
    "Dummy-variable trap": "One-hot columns add up to the intercept's column, so keeping them all "
    "leaves no single best set of coefficients.",
    "Dependent": "Columns are dependent when one of them can be made by adding multiples of the "
    "others.",
    "Rank": "How many columns are left after removing those that can be made from the others.",
    "Condition number": "How close the columns are to being dependent: 1 is best, and a large "
    "number makes descent slow.",
    "Standard error, std. error": "How much an estimate would typically change with a new sample.",
    "Residual standard error": "The typical size of a residual, allowing for how many coefficients "
    "were fitted.",
    "t value": "A coefficient divided by its standard error.",
    "p value, p-value": "How often chance alone would give a result at least this strong, if there "
    "were no real effect.",
    "F statistic, F-statistic": "A measure of how much better the model does than always guessing "
    "the mean.",
    "Degrees of freedom": "The number of rows minus the number of coefficients that were fitted.",
}
